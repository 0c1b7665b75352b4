package lit

import "fmt"

// Config sets the quality of a scene's pictures. A field that is zero takes its value from the Quality.
type Config struct {
	// Samples is for MSAA, and 1 turns it off. Every device has 4.
	Samples int
	// ShadowSize is the side of each of the sun's four shadow maps. The lamps share six more, of at most 1024.
	ShadowSize int
	// HardShadows samples the shadow map once for a pixel, in place of percentage-closer filtering.
	HardShadows bool
	// Resolution, up to 1, is the render scale: the scene is drawn at that share of the target's width and height, and upscaled.
	Resolution float32
	Quality    Quality
}

// A Quality is a preset for the other fields of a [Config].
type Quality uint8

const (
	// AutoQuality starts at High on a discrete GPU, Medium on an integrated one and Low on a software driver, and steps
	// down while frames are slow. Outside a running game, and with -frames or a script, it is High, so that runs repeat.
	AutoQuality Quality = iota
	// Low has no MSAA, hard shadows from maps of 1024, a Resolution of 0.75, coarse bounced light, and no screen-space occlusion or reflections.
	Low
	// Medium has 4x MSAA, shadow maps of 1024, and light probes a metre apart.
	Medium
	// High has 4x MSAA, shadow maps of 2048, and light probes half a metre apart. On a software driver it is Medium.
	High
)

// String returns the preset's name.
func (q Quality) String() string {
	if q > High {
		return fmt.Sprintf("Quality(%d)", q)
	}
	return [...]string{AutoQuality: "automatic", Low: "low", Medium: "medium", High: "high"}[q]
}

// MarshalText returns that name, so that a game's settings are saved with it.
func (q Quality) MarshalText() ([]byte, error) {
	if q > High {
		return nil, fmt.Errorf("%v is not a preset", q)
	}
	return []byte(q.String()), nil
}

// UnmarshalText reads a preset's name.
func (q *Quality) UnmarshalText(name []byte) error {
	for preset := range High + 1 {
		if preset.String() == string(name) {
			*q = preset
			return nil
		}
	}
	return fmt.Errorf("there is no quality %q; it must be automatic, low, medium or high", name)
}
