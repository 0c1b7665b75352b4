package draco

import "math"

// A texCoordPredictor expects a triangle to have the same shape in the texture as in space.
type texCoordPredictor struct {
	wrap     wrapTransform
	position *attribute
	// orientations says on which side of its base each triangle lies in the texture, with the first triangle's last.
	orientations []bool
}

func (d *decoder) readTexCoordPredictor(a, position *attribute) (predictor, error) {
	count := int(d.int32())
	if count < 0 || count > a.entries {
		return nil, damaged("it has more orientations than texture coordinates")
	}
	isSame, err := d.readFlags()
	if err != nil {
		return nil, err
	}
	if err := d.reserveScratch(count, 1); err != nil {
		return nil, err
	}
	p := &texCoordPredictor{wrap: d.readWrap(), position: position, orientations: make([]bool, count)}
	orientation := true
	for i := range p.orientations {
		if !isSame.next() {
			orientation = !orientation
		}
		p.orientations[i] = orientation
	}
	return p, nil
}

func (p *texCoordPredictor) predict(a *attribute) error {
	var prediction [2]int32
	for entry := range int32(a.entries) {
		tip := a.order.corners[entry]
		next, previous := a.order.entryAt(tip.next()), a.order.entryAt(tip.previous())
		if next < entry {
			prediction = [2]int32(a.entry(next))
		} else {
			a.copyPrevious(prediction[:], entry)
		}
		if next < entry && previous < entry {
			var err error
			prediction, err = p.similarTriangle(tip, prediction, [2]int32(a.entry(previous)))
			if err != nil {
				return err
			}
		}
		p.wrap.correct(a.entry(entry), prediction[:])
	}
	return nil
}

// similarTriangle returns the texture coordinates of a triangle's tip, given those of the start and end of its base.
func (p *texCoordPredictor) similarTriangle(tip corner, start, end [2]int32) ([2]int32, error) {
	origin := p.position.vectorAt(tip.next())
	base := p.position.vectorAt(tip.previous()).sub(origin)
	baseSquared := base.dot(base)
	if start == end || baseSquared == 0 {
		return start, nil
	}
	if len(p.orientations) == 0 {
		return start, damaged("it has too few orientations of texture coordinates")
	}
	// The tip's distances along and across the base are fractions of its length, times baseSquared.
	side := p.position.vectorAt(tip).sub(origin)
	along := side.dot(base)
	height := side.sub(base.mul(along).div(baseSquared))
	across := int64(floorSqrt(uint64(height.dot(height)) * uint64(baseSquared)))
	if !p.orientations[len(p.orientations)-1] {
		across = -across
	}
	p.orientations = p.orientations[:len(p.orientations)-1]

	u, v := int64(start[0]), int64(start[1])
	du, dv := int64(end[0])-u, int64(end[1])-v
	return [2]int32{
		int32((u*baseSquared + du*along + dv*across) / baseSquared),
		int32((v*baseSquared + dv*along - du*across) / baseSquared),
	}, nil
}

func floorSqrt(n uint64) uint64 {
	// Rounding n to a float can only make the root one too large.
	root := min(uint64(math.Sqrt(float64(n))), math.MaxUint32)
	if root*root > n {
		root--
	}
	return root
}
