// Scoria is the engine's tool: it creates games, profiles them, shows models, and compiles and tunes shaders.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/scoria/scoria/engine"
)

const usage = `usage:
  scoria info                     list devices, their limits and shader compilers
  scoria inspect MODEL            print the triangles, bounds, materials, animations and warnings of a model as JSON
  scoria mips -o DIR IMAGE        write the GPU's mip chain of an sRGB image as DIR/0.png, 1.png, ...
  scoria new [-engine DIR] DIR    write a starter game, which gets the engine from a checkout if there is one
  scoria shader [-o DIR] PATH...  compile GLSL files, and the GLSL and Go shaders in folders, to .spv files
  scoria top [-once]              show the GPU time and memory of your running Scoria programs
  scoria tune                     find the fastest variants of reduce, scan and sort on this device, for all programs to use
  scoria view [flags] MODEL       show a model; drag to orbit, Tab for the next clip, Space to pause, or drop another file on it
      -eye X,Y,Z  -target X,Y,Z   place the camera
      -clip A,B  -time T          play these clips, by name or number, or hold them at T seconds
      -sky F.hdr                  light it with an equirectangular environment map
      -neutral                    plain white light and a transparent background, for comparing pictures
      -headless  -frames N  -size WxH  -screenshot F.png  -stats F.json`

var commands = map[string]func(args []string) error{
	"info":    info,
	"inspect": inspect,
	"mips":    mips,
	"new":     newGame,
	"shader":  shader,
	"top":     top,
	"tune":    tuneBuiltIn,
	"view":    view,
}

// A usageError is a mistake in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	err := run(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Println(usage)
		return
	}
	if err == nil {
		os.Exit(engine.ExitStatus())
	}
	fmt.Fprintln(os.Stderr, "scoria:", errorText(err))
	if _, misused := errors.AsType[usageError](err); misused {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	os.Exit(1)
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		return usageError("no command was given")
	case commands[args[0]] != nil:
		return commands[args[0]](args[1:])
	case args[0] == "help" || args[0] == "-h" || args[0] == "-help" || args[0] == "--help":
		return flag.ErrHelp
	}
	return usageError(fmt.Sprintf("%q is not a command", args[0]))
}

// newFlagSet returns a flag set that prints nothing, since main reports errors with the usage.
func newFlagSet() *flag.FlagSet {
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return set
}

// parseOutput reads "-o DIR" from anywhere among the paths.
func parseOutput(args []string) (dir string, paths []string, err error) {
	flags := newFlagSet()
	flags.StringVar(&dir, "o", "", "")
	paths, err = parseInterleaved(flags, args)
	return dir, paths, err
}

// parseInterleaved reads flags from anywhere among the paths.
func parseInterleaved(flags *flag.FlagSet, args []string) (paths []string, err error) {
	for {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			return nil, err
		}
		if err != nil {
			return nil, usageError(err.Error())
		}
		if flags.NArg() == 0 {
			return paths, nil
		}
		paths = append(paths, flags.Arg(0))
		args = flags.Args()[1:]
	}
}
