package gpu_test

import (
	"errors"
	"go/build"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// These are the calls that packages on top of the core are built with.

func TestFailKeepsTheFirstErrorAndRunsNothing(t *testing.T) {
	d := Open(t)
	b, c := BufferOf[uint32](t, d, 1), Commands(d)
	first := errors.New("first")
	gpu.Clear(c, b)
	c.Fail("mine", nil)
	Check(t, c.Err())
	c.Fail("mine", first)
	c.Fail("other", errors.New("second"))
	WantError(t, c.Err(), "mine: first")
	if err := c.Submit(); !errors.Is(err, first) {
		t.Errorf("Submit returned %v", err)
	}
	Check(t, c.Err())
	WantEqual(t, Result(t, d, c, b), []uint32{1})
}

func TestTicketFollowsOneSubmission(t *testing.T) {
	c := Commands(Open(t))
	var ticket gpu.Ticket
	want := func(submitted, discarded bool) {
		t.Helper()
		WantEqual(t, []bool{ticket.Submitted(), ticket.Discarded()}, []bool{submitted, discarded})
	}
	want(false, false)
	c.Track(&ticket)
	want(false, false)
	Check(t, c.Submit())
	c.Discard()
	want(true, false)

	c.Track(&ticket)
	want(false, false)
	c.Fail("mine", errors.New("failed"))
	WantError(t, c.Submit(), "failed")
	Check(t, c.Submit())
	want(false, true)
}

func TestGrow(t *testing.T) {
	d := OpenMinimal(t)
	var b gpu.Buffer[uint32]
	grow := func(n int) bool { return Must(gpu.Grow(d, &b, n, gpu.BufferConfig{Name: "list"}))(t) }
	if !grow(0) || b.Len() == 0 {
		t.Fatal("a zero value was not replaced by a buffer that can be bound")
	}

	// A list keeps the buffer that it recorded.
	c, saved := Commands(d), Zeros[uint32](t, d, 1)
	gpu.Write(c, b, []uint32{7})
	gpu.Copy(c, saved, b.Slice(0, 1))
	old, replacements := b, 0
	for n := range 5000 {
		if grow(n) {
			replacements++
		}
		if b.Len() < n {
			t.Fatalf("%d elements, want %d", b.Len(), n)
		}
	}
	if replacements > 40 {
		t.Errorf("it was replaced %d times", replacements)
	}
	WantEqual(t, Result(t, d, c, saved), []uint32{7})
	WantError(t, Err(gpu.Read(d, old)), "after Close")

	WantError(t, Err(gpu.Grow(d, &b, math.MaxInt, gpu.BufferConfig{Name: "list"})), `buffer "list"`, "limit")
	WantEqual(t, Result(t, d, c, b), make([]uint32, b.Len()))

	bindable := d.Info().Limits.ShaderBufferBytes / 4
	grow(bindable - 1)
	if b.Len() > bindable {
		t.Errorf("%d elements are more than the %d that a shader can be given", b.Len(), bindable)
	}
}

func TestReinterpret(t *testing.T) {
	d := Open(t)
	b, c := BufferOf[uint16](t, d, 1, 2, 3, 4, 5), Commands(d)
	words := Must(gpu.Reinterpret[uint32](b.Slice(2, 5)))(t)
	WantEqual(t, Result(t, d, c, words), []uint32{4<<16 | 3})
	gpu.Clear(c, words)
	WantEqual(t, Result(t, d, c, b), []uint16{1, 2, 0, 0, 5})

	WantError(t, Err(gpu.Reinterpret[uint32](b.Slice(1, 5))), "starts at byte 2")
	WantError(t, Err(gpu.Reinterpret[string](b)), "is a string")
	WantError(t, Err(gpu.Reinterpret[byte](gpu.Buffer[uint16]{})), "zero value")
}

func TestOnCloseIsCalledOnce(t *testing.T) {
	d := Open(t)
	scope := d.Scope().Scope()
	if scope.Root() != d || d.Root() != d {
		t.Error("Root is not the device")
	}
	var calls []string
	onClose := func(d *gpu.Device, name string) func() error {
		return d.OnClose(func() { calls = append(calls, name) }).Close
	}
	closeEarly, closeLate := onClose(scope, "early"), onClose(scope, "scope")
	onClose(d, "device")
	Check(t, errors.Join(closeEarly(), closeEarly(), scope.Close(), closeLate()))
	onClose(scope, "closed scope")
	Check(t, d.Close())
	onClose(d, "closed device")
	WantEqual(t, calls, []string{"early", "scope", "closed scope", "device", "closed device"})
}

func TestQuadsAndParticlesUseOnlyThePublicAPI(t *testing.T) {
	for _, folder := range []string{"../internal/quads", "../compute/particles"} {
		imports := Must(build.ImportDir(folder, 0))(t).Imports
		if !slices.ContainsFunc(imports, func(path string) bool { return strings.HasSuffix(path, "/gpu") }) {
			t.Errorf("%s imports only %v", folder, imports)
		}
		for _, path := range imports {
			if strings.Contains(path, "/internal/") {
				t.Errorf("%s imports %s", folder, path)
			}
		}
	}
}
