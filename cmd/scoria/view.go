package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
)

type viewOptions struct {
	eye, target *mgl32.Vec3
	clips       []string
	time        *float32
	neutral     bool
	sky         string
}

func parseNumbers(text string, numbers []float32) error {
	parts := strings.Split(text, ",")
	for i := range numbers {
		x, err := strconv.ParseFloat(strings.TrimSpace(parts[min(i, len(parts)-1)]), 32)
		if numbers[i] = float32(x); err != nil || len(parts) != len(numbers) || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("it must be %d finite numbers, with commas between them", len(numbers))
		}
	}
	return nil
}

func (o *viewOptions) addFlags(flags *flag.FlagSet) {
	point := func(p **mgl32.Vec3) func(string) error {
		return func(text string) error { *p = new(mgl32.Vec3); return parseNumbers(text, (*p)[:]) }
	}
	flags.Func("eye", "", point(&o.eye))
	flags.Func("target", "", point(&o.target))
	flags.Func("clip", "", func(text string) error { o.clips = strings.Split(text, ","); return nil })
	flags.Func("time", "", func(text string) error {
		var seconds [1]float32
		o.time = &seconds[0]
		return parseNumbers(text, seconds[:])
	})
	flags.BoolVar(&o.neutral, "neutral", false, "")
	flags.StringVar(&o.sky, "sky", "", "")
}

func view(args []string) error {
	var options viewOptions
	config, flags := engine.Config{Title: "scoria view"}, flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	config.AddFlags(flags)
	options.addFlags(flags)
	paths, err := parseAround(flags, args)
	if err != nil {
		return err
	}
	if len(paths) != 1 {
		return usageError("view takes one model")
	}
	if config.KeepAlpha = options.neutral; config.Headless && config.Frames == 0 {
		config.Frames = map[bool]int{true: 1, false: 60}[config.Stats == ""]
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
