package draco

import "math/bits"

// An octahedron is the square of octahedral coordinates, which run from 0 to twice its radius.
// The diamond in its middle is the hemisphere of positive X.
type octahedron struct{ radius int32 }

func (r *reader) readOctahedron() (octahedron, error) {
	width := bits.Len32(uint32(r.int32()))
	r.int32() // the centre, which follows from the width
	if width < 2 || width > 30 {
		return octahedron{}, damaged("a normal is not quantised to 2 to 30 bits")
	}
	return octahedron{radius: 1<<(width-1) - 1}, nil
}

// correct applies a correction where the encoder measured it: with the prediction moved into the diamond's bottom left quarter.
func (o octahedron) correct(correction, prediction []int32) {
	s, t := prediction[0]-o.radius, prediction[1]-o.radius
	isOutside := abs(s)+abs(t) > o.radius
	if isOutside {
		s, t = o.invertDiamond(s, t)
	}
	turns := turnsToBottomLeft(s, t)
	s, t = rotate(s, t, turns)
	s, t = o.wrap(s+correction[0]), o.wrap(t+correction[1])
	s, t = rotate(s, t, -turns&3)
	if isOutside {
		s, t = o.invertDiamond(s, t)
	}
	correction[0], correction[1] = s+o.radius, t+o.radius
}

// invertDiamond swaps the hemispheres, by reflecting a point in the nearest side of the diamond.
func (o octahedron) invertDiamond(s, t int32) (int32, int32) {
	switch {
	case s >= 0 && t >= 0:
		return o.radius - t, o.radius - s
	case s <= 0 && t <= 0:
		return -o.radius - t, -o.radius - s
	case s > 0:
		return t + o.radius, s - o.radius
	}
	return t - o.radius, s + o.radius
}

func (o octahedron) wrap(n int32) int32 {
	switch {
	case n > o.radius:
		return n - (2*o.radius + 1)
	case n < -o.radius:
		return n + (2*o.radius + 1)
	}
	return n
}

func turnsToBottomLeft(s, t int32) int {
	switch {
	case s >= 0 && t < 0:
		return 1
	case s > 0:
		return 2
	case t > 0:
		return 3
	}
	return 0
}

// rotate makes clockwise quarter turns.
func rotate(s, t int32, turns int) (int32, int32) {
	switch turns {
	case 1:
		return t, -s
	case 2:
		return -s, -t
	case 3:
		return -t, s
	}
	return s, t
}

// project scales a direction to lie on the octahedron.
func (o octahedron) project(v vector) vector {
	const longest = 1 << 29
	if length := v.manhattanLength(); length > longest {
		v = v.div(length / longest)
	}
	radius, length := int64(o.radius), v.manhattanLength()
	if length == 0 {
		return vector{x: radius}
	}
	on := vector{x: v.x * radius / length, y: v.y * radius / length}
	on.z = radius - abs(on.x) - abs(on.y)
	if v.z < 0 {
		on.z = -on.z
	}
	return on
}

// coordinates unfolds a point on the octahedron. Where the square's border has it twice, it picks as the encoder does.
func (o octahedron) coordinates(v vector) [2]int32 {
	side := 2 * o.radius
	s, t := int32(v.y)+o.radius, int32(v.z)+o.radius
	if v.x < 0 {
		s, t = int32(abs(v.z)), int32(abs(v.y))
		if v.y >= 0 {
			s = side - s
		}
		if v.z >= 0 {
			t = side - t
		}
	}
	switch {
	case (s == 0 || s == side) && (t == 0 || t == side):
		s, t = side, side
	case s == 0 && t > o.radius, s == side && t < o.radius:
		t = side - t
	case t == 0 && s > o.radius, t == side && s < o.radius:
		s = side - s
	}
	return [2]int32{s, t}
}

// A normalPredictor expects the mean of the normals of a vertex's faces, weighted by area, or its opposite.
type normalPredictor struct {
	octahedron octahedron
	position   *attribute
	isFlipped  *flagDecoder
}

func (r *reader) readNormalPredictor(position *attribute) (predictor, error) {
	octahedron, err := r.readOctahedron()
	if err != nil {
		return nil, err
	}
	isFlipped, err := r.readFlags()
	return normalPredictor{octahedron: octahedron, position: position, isFlipped: isFlipped}, err
}

func (p normalPredictor) predict(a *attribute) error {
	for entry, start := range a.order.corners {
		centre := p.position.vectorAt(start)
		var sum vector
		for c := range a.order.around(start) {
			toNext := p.position.vectorAt(c.next()).sub(centre)
			toPrevious := p.position.vectorAt(c.previous()).sub(centre)
			sum = sum.add(toNext.cross(toPrevious))
		}
		normal := p.octahedron.project(sum)
		if p.isFlipped.next() {
			normal = normal.mul(-1)
		}
		prediction := p.octahedron.coordinates(normal)
		p.octahedron.correct(a.entry(int32(entry)), prediction[:])
	}
	return nil
}
