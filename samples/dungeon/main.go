// Dungeon is a third-person game: fight your way out of the crypt, and defeat the king in the yard.
//
// W, A, S and D or the left stick run, and the mouse, the arrows or the right stick look round. Space or A jumps.
// A click, J or X attacks, and three in a row end in a heavy blow. Escape or Start pauses, and F3 shows the profiler.
//
// game.go is the place to start reading. Package art stands in for an artist's files.
package main

import (
	"embed"
	"errors"
	"flag"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/shaders"
)

//go:embed dissolve.go
var source embed.FS

func init() { shaders.Register(source) }

var (
	demo     = flag.Bool("demo", false, "let the game play itself to the end")
	heroFile = flag.String("hero", "", "take the hero from a glTF `FILE`, with clips to idle, run and attack")
)

func main() {
	engine.Main(engine.Config{Title: "Dungeon"}, func(app *engine.App) error {
		path := settingsPath
		if *demo || app.Config.Headless {
			path = "" // so that it runs the same for everyone
		}
		mixer := new(sound.Mixer) // which nothing plays
		if !app.Config.Headless {
			mixer = sound.Open()
		}
		g, err := newGame(app, mixer, settingsFile(path), *heroFile)
		if err != nil {
			return err
		}
		if *demo {
			app.Script(func(pad *engine.Script) { playDemo(pad, g) })
		}
		err = app.Run(g.frame)
		// The window may have closed with the settings' menu open.
		return errors.Join(err, g.saveSettings(), mixer.Close())
	})
}
