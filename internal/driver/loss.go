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

// Lost returns an error once the device has been lost. Drivers may go on to report success, with results that are rubbish.
func (d *Device) Lost() error {
	if d.lost.Load() {
		return errLostEarlier
	}
	return nil
}

// RetryOnOOM repeats a call that has to work before something can be destroyed, for a second or so, while memory is short.
func (d *Device) RetryOnOOM(doing string, call func() vk.Result) (err error) {
	for range 1000 {
		if err = d.Check(call(), doing); !errors.Is(err, vk.ErrOutOfMemory) {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return err
}
