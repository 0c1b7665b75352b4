package command

import (
	"errors"
	"math"
	"sync/atomic"
)

// A Ticket tells which submission carried the commands recorded with it.
type Ticket struct {
	serial atomic.Uint64
	queue  atomic.Pointer[Queue]
}

const discarded = math.MaxUint64

// Errors of Ticket.Serial.
var (
	ErrUnsubmitted = errors.New("its commands have not been submitted")
	ErrDiscarded   = errors.New("its commands failed or were discarded")
)

// Attach has the ticket follow the list's next submission.
func (l *List) Attach(t *Ticket) {
	t.serial.Store(0)
	t.queue.Store(l.queue)
	l.tickets = append(l.tickets, t)
}

// Serial returns the number of the submission.
func (t *Ticket) Serial() (uint64, error) {
	switch serial := t.serial.Load(); serial {
	case 0:
		return 0, ErrUnsubmitted
	case discarded:
		return 0, ErrDiscarded
	default:
		return serial, nil
	}
}

// Done reports whether the submission has finished. A failure of the device shows at the next Submit or Wait.
func (t *Ticket) Done() bool {
	serial, err := t.Serial()
	if err != nil {
		return false
	}
	done, _ := t.queue.Load().Done(serial)
	return done
}
