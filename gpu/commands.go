package gpu

import (
	"cmp"
	"time"

	"github.com/scoria/scoria/internal/command"
)

// Commands is a list of work for a device, which takes effect in the order recorded. One
// goroutine records one list. It needs no Close, and can be recorded again straight after Submit.
type Commands command.List

// CommandsConfig configures a list.
type CommandsConfig struct {
	// Timed measures the GPU time of each pass, for [Commands.Timings].
	Timed bool
	// Background lets the list run beside frames: on the device's transfer queue if it only uploads, and otherwise on
	// its compute queue. Results are those of the order submitted, with or without such queues, so a frame that
	// uses what the list writes waits for it; [Ticket.Done] tells when it would not. The list cannot draw.
	Background bool
}

// NewCommands returns an empty list.
func NewCommands(d *Device, config CommandsConfig) *Commands {
	l := command.NewList(d.inner().Queue(), config.Timed)
	if config.Background {
		l.MarkAsBackground()
	}
	return (*Commands)(l)
}

func (c *Commands) list() *command.List { return (*command.List)(c) }

// Submit starts the recorded work, in one submission, and empties the list. If recording
// failed, nothing is started and the first error is returned.
func (c *Commands) Submit() error {
	err := c.list().Submit(command.Semaphores{})
	return cmp.Or(err, c.list().Queue().Store().ValidationError())
}

// Wait blocks until the work that the list last submitted has finished. If a Go shader of the list
// has panicked since it last waited, it returns that, with the file, line and thread.
func (c *Commands) Wait() error {
	return cmp.Or(c.list().Wait(), c.list().Queue().Store().ValidationError())
}

// Run is Submit and then Wait.
func (c *Commands) Run() error {
	return cmp.Or(c.list().SubmitAndWait(c.Submit), c.list().Queue().Store().ValidationError())
}

// Discard empties the list without running it, and forgets any error.
func (c *Commands) Discard() { c.list().Discard() }

// Fail is for code that records on a caller's list: it makes Submit return the error, as "name: err".
// It does nothing if err is nil or the list has failed already.
func (c *Commands) Fail(name string, err error) { c.list().Fail(name, err) }

// Err returns the error that Submit will return for what has been recorded so far. Once there is one, recording more does nothing.
func (c *Commands) Err() error { return c.list().Err() }

// BeginGroup makes the commands up to EndGroup one named pass, in timings and in debuggers
// such as RenderDoc. Groups nest; the outermost is timed. Inside a render pass, it fails the list.
func (c *Commands) BeginGroup(name string) { c.list().BeginGroup(name) }

// EndGroup ends the innermost group.
func (c *Commands) EndGroup() { c.list().EndGroup() }

// A Timing is the device's time for one pass: a group, dispatch, render pass or copy, or a
// run of them with the same name. It includes the pass's barrier, so the times add up to the whole.
type Timing struct {
	Name string
	Time time.Duration
}

// SetTimed changes CommandsConfig.Timed, from the next submission on.
func (c *Commands) SetTimed(timed bool) { c.list().SetTimed(timed) }

// Timings appends the passes of the list's last finished submission to dst, without waiting.
// There are none unless the list is Timed and the device has timestamp queries.
func (c *Commands) Timings(dst []Timing) []Timing {
	for _, t := range c.list().Timings() {
		dst = append(dst, Timing(t))
	}
	return dst
}
