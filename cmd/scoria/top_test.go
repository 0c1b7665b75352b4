package main

import (
	"strings"
	"testing"

	"github.com/scoria/scoria/engine/profile"
	"github.com/scoria/scoria/gpu"
)

func TestNamesStayInTheirCells(t *testing.T) {
	const name = "\x1b[2J\n\t\xff"
	got := table([]profile.Profile{{Program: name, Device: name, Passes: []gpu.Timing{{Name: name}, {Name: `é "b"`}}}})
	if strings.Count(got, `"\x1b[2J\n\t\xff"`) != 3 || strings.Count(got, "\n") != 4 || !strings.Contains(got, ` é "b" `) {
		t.Errorf("got %q", got)
	}
}
