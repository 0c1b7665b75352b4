// Package profile reads the live frame times of running Scoria programs, as scoria top does.
package profile

import "github.com/scoria/scoria/engine/internal/profiler"

// A Profile describes a program's average frame over the last half second or so: its rate, CPU time,
// GPU time by pass, counts of draws and dispatches, and memory.
type Profile = profiler.Profile

// Running returns the profiles of this user's programs that are in App.Run and publish one, as
// engine.Config.Top explains. The program that keeps its GPU busiest is first.
func Running() ([]Profile, error) { return profiler.ReadPublished() }
