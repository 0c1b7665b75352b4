//go:build !cgo && linux

package sound

import "errors"

func playOnSpeaker(*Mixer) error {
	return errors.New("on Linux the speaker needs cgo, and this program was built without it")
}
