package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

type modelFacts struct {
	Triangles  int         `json:"triangles"`
	Min        mgl32.Vec3  `json:"min"`
	Max        mgl32.Vec3  `json:"max"`
	Materials  int         `json:"materials"`
	Animations []clipFacts `json:"animations"`
	Warnings   []string    `json:"warnings"`
}

type clipFacts struct {
	Name     string  `json:"name"`
	Duration float32 `json:"duration"`
}

func inspect(args []string) error {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil || flags.NArg() != 1 {
		return usageError("inspect takes one model")
	}
	fsys, name, err := assets.Open(flags.Arg(0))
	if err != nil {
		return err
	}
	model, err := assets.LoadModel(fsys, name, assets.Limits{})
	if err != nil {
		return err
	}
	// Empty lists print as [], not null.
	facts := modelFacts{
		Triangles: model.Triangles(), Materials: len(model.Materials),
		Animations: []clipFacts{}, Warnings: append([]string{}, model.Warnings...),
	}
	facts.Min, facts.Max = model.Bounds()
	for _, animation := range model.Animations {
		facts.Animations = append(facts.Animations, clipFacts{animation.Name, animation.Duration})
	}
	text, err := json.MarshalIndent(facts, "", "  ")
	if err != nil {
		return fmt.Errorf("%s: its bounds are too large for 32-bit floats: %w", name, err)
	}
	_, err = fmt.Println(escapeJSON(string(text)))
	return err
}
