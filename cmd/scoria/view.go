package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/engine"
)

type viewOptions struct {
	// eye and target are in the file's coordinates.
	eye, target *mgl64.Vec3
	clips       []string
	time        *float32
	neutral     bool
	sky         string
}

func parseNumbers(text string, numbers []float64) error {
	invalid := fmt.Errorf("it must be %d finite numbers, with commas between them", len(numbers))
	parts := strings.Split(text, ",")
	if len(parts) != len(numbers) {
		return invalid
	}
	for i, part := range parts {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(x) || math.Abs(x) > math.MaxFloat32 {
			return invalid
		}
		numbers[i] = x
	}
	return nil
}

func (o *viewOptions) addFlags(flags *flag.FlagSet) {
	point := func(p **mgl64.Vec3) func(string) error {
		return func(text string) error {
			*p = new(mgl64.Vec3)
			return parseNumbers(text, (*p)[:])
		}
	}
	flags.Func("eye", "", point(&o.eye))
	flags.Func("target", "", point(&o.target))
	flags.Func("clip", "", func(text string) error {
		o.clips = strings.Split(text, ",")
		return nil
	})
	flags.Func("time", "", func(text string) error {
		var seconds [1]float64
		err := parseNumbers(text, seconds[:])
		o.time = new(float32(seconds[0]))
		return err
	})
	flags.BoolVar(&o.neutral, "neutral", false, "")
	flags.StringVar(&o.sky, "sky", "", "")
}

func view(args []string) error {
	var options viewOptions
	config := engine.Config{Title: "scoria view"}
	flags := newFlagSet()
	config.AddFlags(flags)
	options.addFlags(flags)
	paths, err := parseInterleaved(flags, args)
	if err != nil {
		return err
	}
	if len(paths) != 1 {
		return usageError("view takes one model")
	}
	config.KeepAlpha = options.neutral
	if config.Headless && config.Frames == 0 {
		config.Frames = 1
		if config.Stats != "" {
			config.Frames = 60
		}
	}
	app, err := engine.New(config)
	if err != nil {
		return err
	}
	v, err := newViewer(app, options)
	if err == nil {
		err = v.run(paths[0])
	}
	if closeErr := app.Close(); !errors.Is(err, closeErr) {
		err = errors.Join(err, closeErr)
	}
	return err
}
