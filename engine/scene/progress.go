package scene

import "github.com/scoria/scoria/assets"

// decodedFraction is how far a load has come when its file has been decoded, and the upload starts.
const decodedFraction = 0.5

// A progressRange reports the progress of one stage as a part of that of a whole load. The zero value reports nothing.
type progressRange struct {
	whole      assets.Reporter
	start, end float32
}

func (p progressRange) Report(fraction float32, status string) {
	if p.whole != nil {
		p.whole.Report(p.start+fraction*(p.end-p.start), status)
	}
}
