package gpu

import (
	"errors"

	"github.com/scoria/scoria/internal/command"
)

// A Ticket tells what became of recorded commands. Code that uploads only what has changed needs one,
// since a list that fails or is discarded never makes its uploads.
//
// The zero value tracks nothing, and is neither submitted nor discarded. Do not copy one that is in use.
type Ticket struct{ ticket command.Ticket }

// Track has the ticket follow the list's next submission. A ticket follows one list at a time.
func (c *Commands) Track(t *Ticket) { c.list().Attach(&t.ticket) }

// Submitted reports that the list has been submitted, so that later submissions see its results.
func (t *Ticket) Submitted() bool {
	_, err := t.ticket.Serial()
	return err == nil
}

// Done reports, without waiting, that the device has finished the list. A frame that uses its results from then on is not held up.
func (t *Ticket) Done() bool { return t.ticket.Done() }

// Discarded reports that the list failed or was discarded, so that none of it ran.
func (t *Ticket) Discarded() bool {
	_, err := t.ticket.Serial()
	return errors.Is(err, command.ErrDiscarded)
}
