package spirv

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ReportName is that of the buffer which holds a Report, and after it the log of a shader that prints.
const ReportName = "scoria.report"

// LogWords is the room in a log. Each call takes a word, and one or two for each number.
const LogWords = 1 << 18

// LoopSiteBits is how many low bits hold a loop's site, where a Report names one.
const LoopSiteBits = 11

// ProbeIterations is the length of the loop with which a thread finds out whether the driver has begun to cut its loops off.
const ProbeIterations = 4

// A Report is what the threads of a shader in Go tell the host. Sites count from one.
type Report struct {
	// Panic is the site of the first.
	Panic    uint32
	Thread   [3]uint32
	Operands [2]int64
	// OverBudget is the loop that spent the allowance, and CutByDriver one that the driver ended.
	OverBudget, CutByDriver uint32
	// Iterations is the most that a thread made, if that was many.
	Iterations uint32
	// Printed counts the words of the log, and passes LogWords if some did not fit.
	Printed uint32

	// The host sets these two. The first thread to be cut off clears the allowance, so that the others stop too.
	Budget uint32
	// Probe is ProbeIterations, where the driver cannot see it coming.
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

// Panic returns the one in a report from some stage, if there was one.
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
