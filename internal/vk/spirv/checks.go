package spirv

import (
	"errors"
	"fmt"
	"strings"
)

// Checks says what a shader written in Go watches for while it runs. It writes what it finds to a [Report].
type Checks struct {
	// Bounds reports where Go would panic, as at an index out of range.
	Bounds bool
	// Loops cuts off a thread's loops after Report.Allowance.
	Loops bool
	// Silent is for a stage that cannot write to buffers. Nothing is reported, and loops end after MostTurns.
	Silent bool
}

// ReportName is that of the buffer which holds a Report.
const ReportName = "scoria.report"

// MostTurns is what a thread's loops may take together: a fraction of a second on a GPU.
const MostTurns = 1 << 20

// LoopSiteBits is how many of the low bits of Report.Loop hold the site.
const LoopSiteBits = 11

// A Report starts as zeros, but for the last two. Sites count from one.
type Report struct {
	Fault   uint32
	Numbers [2]int32
	Loop    uint32
	// Allowance starts as MostTurns. The first thread to be cut off clears it, so that the others stop too.
	Allowance, MostTurns uint32
}

// Sites holds what the numbers in one module's Report stand for.
type Sites struct {
	// Faults are messages that start with file:line, and that have a %d for each number. Loops are file:line.
	Faults, Loops []string
}

// Explain returns the first fault and the loop that was cut off, each if there was one.
func (s Sites) Explain(r Report) (fault, loop error) {
	if r.Fault > 0 && int(r.Fault) <= len(s.Faults) {
		message := s.Faults[r.Fault-1]
		for _, n := range r.Numbers {
			message = strings.Replace(message, "%d", fmt.Sprint(n), 1)
		}
		fault = errors.New(message)
	}
	if site := int(r.Loop % (1 << LoopSiteBits)); site > 0 && site <= len(s.Loops) {
		loop = fmt.Errorf("%s: this loop seems endless, and was cut off after %d turns", s.Loops[site-1], r.MostTurns)
	}
	return fault, loop
}
