package particle

import "github.com/scoria/scoria/engine/scene/internal/pass/frame"

// lazy is something that is built when it is first needed.
type lazy[T any] struct {
	value   T
	isBuilt bool
}

// get fails the frame if the value cannot be built, and then keeps no part of it. It is not ok once the frame has failed.
func (l *lazy[T]) get(f *frame.Frame, build func(*frame.Builder) T) (value T, ok bool) {
	if !l.isBuilt && !f.Failed() {
		b := &frame.Builder{Device: f.Device.Scope()}
		l.value = build(b)
		l.isBuilt = b.Err == nil
		if b.Err != nil {
			f.Fail(b.Err)
			_ = b.Device.Close() // a scope's cannot fail
		}
	}
	return l.value, !f.Failed()
}
