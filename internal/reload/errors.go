package reload

import (
	"slices"
	"sync"
	"time"
)

// An Error is one owner's entry in the list that [Errors] returns. The zero value is ready, and is not in the list.
type Error struct {
	message string
	expires time.Time // zero if it stays until it is cleared
}

var (
	errorsMu sync.Mutex
	// current is in the order in which the errors arose.
	current []*Error
)

// Set puts the message in the list, and reports whether no other entry had it already.
func (e *Error) Set(message string) (isNew bool) {
	errorsMu.Lock()
	defer errorsMu.Unlock()
	isNew = !slices.ContainsFunc(current, func(other *Error) bool { return other.message == message })
	if !slices.Contains(current, e) {
		current = append(current, e)
	}
	*e = Error{message: message}
	return isNew
}

// SetFor keeps the entry in the list for a while longer. One that is there already keeps its message,
// so that the text on the screen holds still when an error recurs with other details.
func (e *Error) SetFor(message string, duration time.Duration) {
	errorsMu.Lock()
	defer errorsMu.Unlock()
	dropExpired()
	if !slices.Contains(current, e) {
		current = append(current, e)
		e.message = message
	}
	e.expires = time.Now().Add(duration)
}

// Clear takes the entry out of the list.
func (e *Error) Clear() {
	errorsMu.Lock()
	defer errorsMu.Unlock()
	current = slices.DeleteFunc(current, func(other *Error) bool { return other == e })
}

// Errors appends the messages in the list to dst.
func Errors(dst []string) []string {
	errorsMu.Lock()
	defer errorsMu.Unlock()
	dropExpired()
	for _, e := range current {
		dst = append(dst, e.message)
	}
	return dst
}

func dropExpired() {
	current = slices.DeleteFunc(current, func(e *Error) bool { return !e.expires.IsZero() && time.Now().After(e.expires) })
}
