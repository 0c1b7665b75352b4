package gocompiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// printed returns what a function writes to standard output and standard error.
func printed(t *testing.T, run func()) string {
	file := Must(os.Create(filepath.Join(t.TempDir(), "out")))(t)
	defer file.Close()
	stdout, stderr := os.Stdout, os.Stderr
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	os.Stdout, os.Stderr = file, file
	run()
	return string(Must(os.ReadFile(file.Name()))(t))
}

func printValues(_ sl.Thread, a words) {
	for i, x := range a.X {
		fmt.Printf("%d: %#x %5.2f %v\n", i<<40, x, float32(x)/4, x > 1)
	}
	fmt.Println("point", point{x: int32(a.X[0]), y: -2}, mgl32.Vec2{0.5, 1}, int8(a.X[1]))
	fmt.Print(a.X[0], a.X[1], "\n")
}

func printThread(t sl.Thread, _ words) { println("thread", t.X) }

func TestPrintingMatchesTheHosts(t *testing.T) {
	d, a := Open(t), words{X: []uint32{1, 250}}
	want := printed(t, func() { printValues(sl.Thread{}, a) })
	if got := printed(t, func() { Check(t, compute.Run(d, shaders.Compute(printValues), a, 1)) }); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	got := printed(t, func() { Check(t, compute.Run(d, shaders.Compute(printThread), a, 200)) })
	if strings.Count(got, "\n") != 200 || !strings.Contains(got, "thread 199\n") {
		t.Errorf("200 threads print\n%s", got)
	}
}

func TestPrintingPastTheLimitSaysSo(t *testing.T) {
	d, log := Open(t), CaptureLog(t)
	got := printed(t, func() { Check(t, compute.Run(d, shaders.Compute(printThread), words{}, 100_000)) })
	const bytesInLine = 4 + 8 // the call's number, and an int
	if lines := strings.Count(got, "\n"); lines != 1<<20/bytesInLine {
		t.Errorf("%d lines were printed", lines)
	}
	log.Await(t, "printThread printed more than the 1024 KiB")
}
