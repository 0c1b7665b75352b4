package engine

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// caughtSignal is the number of the signal that ended a Run, or zero. It holds for every App of the process.
var caughtSignal atomic.Int32

// catchSignal records the first interrupt or SIGTERM until stop is called. A second one ends the process.
func catchSignal() (stop func()) {
	signals := make(chan os.Signal, 1)
	done := make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer close(done)
		if caught, ok := <-signals; ok {
			signal.Stop(signals)
			caughtSignal.Store(int32(caught.(syscall.Signal)))
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-done
	}
}

// ExitStatus returns 130 once an interrupt has ended a Run, 143 once SIGTERM has, and otherwise 0.
// [Main] exits with it, and a program that calls [New] can do the same.
func ExitStatus() int {
	if number := caughtSignal.Load(); number != 0 {
		return 128 + int(number)
	}
	return 0
}

// Quitting reports that the window has been closed, or that an interrupt or SIGTERM has come. From then on [App.Run] runs no frames.
func (a *App) Quitting() bool { return a.windowClosed || caughtSignal.Load() != 0 }
