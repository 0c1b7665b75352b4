package sound

import (
	"log/slog"
	"time"
)

// Open returns a mixer that the speaker plays. Without a sound device it logs that, and is silent, but its voices still take their time and end.
func Open() *Mixer {
	m := new(Mixer)
	if err := playOnSpeaker(m); err != nil {
		slog.Info("there will be no sound: " + err.Error())
	}
	go m.keepTime()
	return m
}

// keepTime mixes for nobody whenever the speaker has not, as after its device is unplugged.
func (m *Mixer) keepTime() {
	const period = 200 * time.Millisecond
	discarded := make([][2]float64, SampleRate.N(period))
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		before, _ := m.progress()
		<-ticker.C
		after, isClosed := m.progress()
		if isClosed {
			return
		}
		if after == before {
			m.Stream(discarded)
		}
	}
}

func (m *Mixer) progress() (samples uint64, isClosed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.mixed, m.closed
}
