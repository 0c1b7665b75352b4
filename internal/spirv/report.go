package spirv

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ReportName names the buffer that holds a Report, followed by the log of a shader that prints.
const ReportName = "scoria.report"

// LogWords is the capacity of the print log. Each call takes a word, and one or two for each number.
const LogWords = 1 << 18

// LoopSiteBits is how many low bits hold a loop's site, where a Report names one.
const LoopSiteBits = 11

// ProbeIterations is the length of a probe loop. If that ends early, the driver has begun to cut off the thread's
// loops.
const ProbeIterations = 4

// A Report is what the threads of a shader in Go write back to the host: panics, runaway loops and prints. A site is
// an index into Sites, counted from one.
type Report struct {
	// Panic is the site of the first panic.
	Panic    uint32
	Thread   [3]uint32
	Operands [2]int64
	// OverBudget is the loop that used up the iteration budget, and CutByDriver one that the driver ended.
	OverBudget, CutByDriver uint32
	// Iterations is the highest count of any thread. Counts far below the budget are not reported.
	Iterations uint32
	// Printed counts the words of the log, and passes LogWords if some did not fit.
	Printed uint32

	// The host sets these two. Budget is the iterations that a thread may make. The first thread to exceed it clears it,
	// so that the others stop too.
	Budget uint32
	// Probe is ProbeIterations. It comes from memory so that the driver cannot fold the probe loop.
	Probe uint32
}

// Sites holds what the numbers in one module's Report stand for.
type Sites struct {
	Panics []PanicSite
	// Loops are file:line.
	Loops  []string
	Prints []PrintSite
}

// A PanicSite is a check in the source.
type PanicSite struct {
	// Line is file:line. Message has a %d for each operand.
	Line, Message string
	Operands      int
}

// A PrintSite is a call that prints.
type PrintSite struct {
	// Words is the size of its arguments in the log.
	Words int
	Print func(words []uint32)
}

// Panic returns the panic in a report as an error, or nil.
func (s Sites) Panic(r Report, stage Stage) error {
	if r.Panic == 0 || int(r.Panic) > len(s.Panics) {
		return nil
	}
	site := s.Panics[r.Panic-1]
	for _, n := range r.Operands[:site.Operands] {
		site.Message = strings.Replace(site.Message, "%d", strconv.FormatInt(n, 10), 1)
	}
	thread := fmt.Sprintf("thread %v", r.Thread)
	switch stage {
	case Vertex:
		thread = fmt.Sprintf("vertex %d of instance %d", r.Thread[0], r.Thread[1])
	case Fragment:
		thread = fmt.Sprintf("pixel %v", r.Thread[:2])
	}
	return errors.New(site.Line + ": " + site.Message + ", in " + thread)
}

// Loop returns file:line of the loop that a field of a report names, or else the fallback.
func (s Sites) Loop(field uint32, fallback string) string {
	if site := int(field % (1 << LoopSiteBits)); site > 0 && site <= len(s.Loops) {
		return s.Loops[site-1]
	}
	return fallback
}

// Print prints a log's records. The rest of the log is zeros.
func (s Sites) Print(log []uint32) {
	for len(log) > 0 && log[0] > 0 && int(log[0]) <= len(s.Prints) {
		site := s.Prints[log[0]-1]
		site.Print(log[1:][:site.Words])
		log = log[1+site.Words:]
	}
}
