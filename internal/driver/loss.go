package driver

import (
	"errors"
	"fmt"
	"time"

	"github.com/scoria/scoria/internal/vk"
)

var errLostEarlier = fmt.Errorf("%w earlier", vk.ErrDeviceLost)

// Check is Result.Err for the calls that can find the device lost, and remembers if one does.
func (d *Device) Check(r vk.Result, doing string) error {
	if r == vk.ErrorDeviceLost {
		d.lost.Store(true)
	}
	return r.Err(doing)
}

// Lost returns an error once the device has been lost. Drivers may go on to report success, with undefined results.
func (d *Device) Lost() error {
	if d.lost.Load() {
		return errLostEarlier
	}
	return nil
}

// RetryOnOOM repeats a call for about a second while it runs out of memory. It is for waits that must succeed before something is destroyed.
func (d *Device) RetryOnOOM(doing string, call func() vk.Result) (err error) {
	for range 1000 {
		err = d.Check(call(), doing)
		if !errors.Is(err, vk.ErrOutOfMemory) {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return err
}
