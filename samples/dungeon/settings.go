package main

import (
	"fmt"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/engine/save"
	"github.com/scoria/scoria/render/lit"
)

// settingsPath is within the user's configuration folder.
const settingsPath = "scoria-dungeon/settings.json"

// settings are saved as JSON, so their fields are exported.
type settings struct {
	Quality        lit.Quality
	Fullscreen     bool
	Music, Effects float32
	Language       string
	Controls       controls
}

type controls struct {
	Walk, Look   action.Stick
	Jump, Attack action.Button
}

func defaultSettings() settings {
	return settings{
		Music:    0.6,
		Effects:  0.8,
		Language: languages[0].code,
		Controls: controls{
			Walk:   action.Move(),
			Look:   action.Look(),
			Jump:   action.Button{engine.KeySpace, engine.GamepadA},
			Attack: action.Button{engine.MouseLeft, engine.KeyJ, engine.GamepadX},
		},
	}
}

// sceneConfig has small maps for the sun's shadows, which need reach no farther than the yard's walls.
func sceneConfig(quality lit.Quality) lit.Config {
	return lit.Config{Quality: quality, ShadowSize: 1024}
}

func (s settings) check() error {
	if min(s.Music, s.Effects) < 0 || max(s.Music, s.Effects) > 1 {
		return fmt.Errorf("the volumes are %v and %v, and must be from 0 to 1", s.Music, s.Effects)
	}
	if languageIndex(s.Language) < 0 {
		return fmt.Errorf("there is no language %q", s.Language)
	}
	return nil
}

// settingsFile keeps nothing if its path is empty.
func settingsFile(path string) save.File[settings] {
	return save.File[settings]{Path: path, Defaults: defaultSettings, Check: settings.check}
}

// rebind gives a key to one action, and takes it from the others.
func (c *controls) rebind(to *action.Button, key engine.Key) {
	for _, stick := range []*action.Stick{&c.Walk, &c.Look} {
		for _, way := range []*action.Button{&stick.Up, &stick.Down, &stick.Left, &stick.Right} {
			way.Unbind(key)
		}
	}
	c.Jump.Unbind(key)
	c.Attack.Unbind(key)
	to.Rebind(key)
}
