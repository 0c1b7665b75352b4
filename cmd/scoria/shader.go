package main

import "github.com/scoria/scoria/shaders"

func shader(args []string) error {
	dir, paths, err := parseOutput(args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return usageError("shader takes at least one file or folder")
	}
	if err := shaders.Generate(dir, paths...); err != nil {
		return multilineError{error: err}
	}
	return nil
}
