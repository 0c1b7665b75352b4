package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
)

func tuneBuiltIn(args []string) error {
	if len(args) > 0 {
		return usageError("tune takes no arguments")
	}
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		return err
	}
	results, err := tune.BuiltIn(d, tune.BuiltInConfig{Again: true})
	for _, name := range slices.Sorted(maps.Keys(results)) {
		if trials := results[name].Trials; len(trials) > 0 {
			fmt.Printf("%-6s  %v takes %v, the best of %d\n", name, results[name].Best, trials[len(trials)-1].Time, len(trials))
		}
	}
	return errors.Join(err, d.Close())
}
