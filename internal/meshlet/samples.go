package meshlet

// A sample is a place on a face, as face.at takes it.
type sample struct{ s, t float64 }

var (
	centroidSample = sample{s: 1.0 / 3, t: 1.0 / 3}
	// midpointSamples are on the edge that leaves each corner.
	midpointSamples = [3]sample{{s: 0.5}, {s: 0.5, t: 0.5}, {t: 0.5}}
	denseSamples    = latticeSamples(7)
)

// latticeSamples divides each edge into equal parts, and leaves out the corners.
func latticeSamples(parts int) (samples []sample) {
	for i := range parts {
		for j := range min(parts, parts+1-i) {
			if i+j > 0 {
				samples = append(samples, sample{s: float64(i) / float64(parts), t: float64(j) / float64(parts)})
			}
		}
	}
	return samples
}
