// Package profile reads the live frame times of running Scoria programs, as scoria top does.
package profile

import "github.com/scoria/scoria/internal/top"

// A Profile describes a program's average frame over the last half second or so: its rate, CPU time,
// GPU time by pass, counts of draws and dispatches, and memory.
type Profile = top.Profile

// A Pass is the GPU time of one of a [Profile]'s.
type Pass = top.Pass

// Running returns the profiles of this user's programs that publish one, as
// engine.Config.Top explains. The program that keeps its GPU busiest is first.
func Running() ([]Profile, error) { return top.ReadPublished() }
