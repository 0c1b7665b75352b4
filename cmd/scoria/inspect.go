package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
)

type modelSummary struct {
	Triangles  int           `json:"triangles"`
	Min        mgl64.Vec3    `json:"min"`
	Max        mgl64.Vec3    `json:"max"`
	Origin     mgl64.Vec3    `json:"origin,omitzero"`
	Materials  int           `json:"materials"`
	Animations []clipSummary `json:"animations"`
	Warnings   []string      `json:"warnings"`
}

type clipSummary struct {
	Name     string  `json:"name"`
	Duration float32 `json:"duration"`
}

// shortestDecimals widens a vector so that it prints as it did: 0.1, and not 0.10000000149011612.
func shortestDecimals(v mgl32.Vec3) (wide mgl64.Vec3) {
	for i, x := range v {
		wide[i], _ = strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	}
	return wide
}

func inspect(args []string) error {
	flags := newFlagSet()
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	if err != nil || flags.NArg() != 1 {
		return usageError("inspect takes one model")
	}
	fsys, name, err := assets.OpenWithPictures(flags.Arg(0))
	if err != nil {
		return err
	}
	model, err := assets.LoadModel(fsys, name, assets.Limits{})
	if err != nil {
		return err
	}
	// Empty lists print as [], not null.
	summary := modelSummary{
		Triangles:  model.Triangles(),
		Materials:  len(model.Materials),
		Animations: []clipSummary{},
		Warnings:   append([]string{}, model.Warnings...),
	}
	low, high := model.Bounds()
	summary.Origin = model.Origin
	summary.Min = model.Origin.Add(shortestDecimals(low))
	summary.Max = model.Origin.Add(shortestDecimals(high))
	for _, animation := range model.Animations {
		summary.Animations = append(summary.Animations, clipSummary{Name: animation.Name, Duration: animation.Duration})
	}
	text, err := json.MarshalIndent(summary, "", "  ")
	if err != nil {
		return fmt.Errorf("%s: its bounds are too large for 32-bit floats: %w", name, err)
	}
	_, err = fmt.Println(escapeJSON(string(text)))
	return err
}
