//go:build cgo || !linux

package sound

import (
	"sync"
	"time"

	"github.com/gopxl/beep/v2/speaker"
)

// latency is short enough for a shot to go with its flash, and long enough to bridge a busy machine's stalls.
const latency = 40 * time.Millisecond

var initSpeaker = sync.OnceValue(func() error { return speaker.Init(SampleRate, SampleRate.N(latency)) })

func playOnSpeaker(m *Mixer) error {
	err := initSpeaker()
	if err == nil {
		speaker.Play(m)
	}
	return err
}
