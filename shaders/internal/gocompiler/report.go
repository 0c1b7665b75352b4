package gocompiler

import (
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// hostReport is what a thread collects for the host, and writes to a spirv.Report buffer when it ends.
type hostReport struct {
	sites  spirv.Sites
	buffer *ir.Variable
	// discards is set if the source calls Fragment.Discard.
	discards bool
	panicState
	loopState
	helperState
}

// reportLayout is only for unsafe.Offsetof and unsafe.Sizeof.
var reportLayout spirv.Report

func (c *compiler) reportWord(index *ir.Value) ir.Pointer {
	if c.report.buffer == nil {
		c.report.buffer = c.b.Global(ir.Variable{Name: spirv.ReportName, Type: c.b.ArrayOf(ir.Uint, 0), Class: ir.Buffer})
	}
	return c.report.buffer.All().Step(index)
}

// reportField returns a pointer to the word at a byte offset in the spirv.Report.
func (c *compiler) reportField(offset uintptr) ir.Pointer {
	return c.reportWord(ir.IntConst(int(offset / 4)))
}

// reportWords sets a field of several words.
func (c *compiler) reportWords(offset uintptr, words []*ir.Value) {
	for i, word := range words {
		c.b.Atomic(ir.AtomicSwap, c.reportField(offset+uintptr(i)*unsafe.Sizeof(uint32(0))), word)
	}
}

// threadVariable returns a zeroed variable that is private to the thread, and declares it in *v the first time.
func (c *compiler) threadVariable(v **ir.Variable, name string, t *ir.Type) ir.Pointer {
	if *v == nil {
		*v = c.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Private, Zeroed: true})
	}
	return (*v).All()
}

func (c *compiler) writeReport() {
	if !c.target.Silent {
		c.reportLoops()
		c.reportPanic()
	}
}
