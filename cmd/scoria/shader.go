package main

import (
	_ "github.com/scoria/scoria/render" // registers the types that it shares with shaders
	"github.com/scoria/scoria/shaders"
)

func shader(args []string) error {
	dir, paths, err := parseOutput(args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return usageError("shader takes at least one file or folder")
	}
	return shaders.Generate(dir, paths...)
}
