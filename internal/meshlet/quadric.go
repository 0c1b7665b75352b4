package meshlet

// A quadric is a weighted sum of squared linear functions of position, as in Garland and Heckbert's error metric.
type quadric struct {
	xx, yy, zz, xy, xz, yz float64
	linear                 vec
	constant               float64
}

// addSquare adds weight * (gradient·p + offset)².
func (q *quadric) addSquare(gradient vec, offset, weight float64) {
	weighted := gradient.scale(weight)
	q.xx += weighted.x * gradient.x
	q.yy += weighted.y * gradient.y
	q.zz += weighted.z * gradient.z
	q.xy += weighted.x * gradient.y
	q.xz += weighted.x * gradient.z
	q.yz += weighted.y * gradient.z
	q.linear = q.linear.add(weighted.scale(offset))
	q.constant += weight * offset * offset
}

func (q *quadric) add(other *quadric) {
	q.xx += other.xx
	q.yy += other.yy
	q.zz += other.zz
	q.xy += other.xy
	q.xz += other.xz
	q.yz += other.yz
	q.linear = q.linear.add(other.linear)
	q.constant += other.constant
}

func (q *quadric) at(p vec) float64 {
	squares := q.xx*p.x*p.x + q.yy*p.y*p.y + q.zz*p.z*p.z
	products := q.xy*p.x*p.y + q.xz*p.x*p.z + q.yz*p.y*p.z
	return squares + 2*(products+q.linear.dot(p)) + q.constant
}

// A channel is one number of a wedge's attributes, with its part of Hoppe's attribute quadric.
//
// Over each triangle the number is gradient·p + offset, so taking the value a at p costs (gradient·p + offset - a)².
// The terms without a are in the point's quadric. The rest need only the sums of gradient and offset, weighted by area.
type channel struct {
	value    float64
	gradient vec
	offset   float64
}

// borderWeight is that of the plane through a border or seam edge, as a multiple of its triangle's area.
const borderWeight = 3

// addQuadrics gives a triangle's corners its plane and its attributes' gradients.
func (p *patch) addQuadrics(t *patchTriangle) {
	f := p.face(t)
	normal := f.normal()
	lengthSquared := normal.lengthSquared()
	if lengthSquared == 0 {
		return
	}
	length := normal.length()
	area := length / 2
	unitNormal := normal.scale(1 / length)
	var q quadric
	q.addSquare(unitNormal, -unitNormal.dot(f[0]), area)

	// These are the gradients of the barycentric weights of corners 1 and 2.
	gradient1 := f[2].sub(f[0]).cross(normal).scale(1 / lengthSquared)
	gradient2 := normal.cross(f[1].sub(f[0])).scale(1 / lengthSquared)
	a, b, c := p.channelsOf(t.wedges[0]), p.channelsOf(t.wedges[1]), p.channelsOf(t.wedges[2])
	for i := range a {
		gradient := gradient1.scale(b[i].value - a[i].value).add(gradient2.scale(c[i].value - a[i].value))
		offset := a[i].value - gradient.dot(f[0])
		q.addSquare(gradient, offset, area)
		a[i].accumulate(gradient, offset, area)
		b[i].accumulate(gradient, offset, area)
		c[i].accumulate(gradient, offset, area)
	}

	for k, index := range t.points {
		point := &p.points[index]
		point.quadric.add(&q)
		point.weight += area
		p.wedges[t.wedges[k]].weight += area
	}
}

func (c *channel) accumulate(gradient vec, offset, weight float64) {
	c.gradient = c.gradient.add(gradient.scale(weight))
	c.offset += offset * weight
}

// addEdgeQuadric adds a plane through the edge that leaves corner k, at right angles to the triangle.
func (p *patch) addEdgeQuadric(t *patchTriangle, k int) {
	f := p.face(t)
	outward := f[nextCorner[k]].sub(f[k]).cross(f.normal()).unit()
	var q quadric
	q.addSquare(outward, -outward.dot(f[k]), borderWeight*f.area())
	p.points[t.points[k]].quadric.add(&q)
	p.points[t.points[nextCorner[k]]].quadric.add(&q)
}

// attributeCost is the part of a wedge's quadric that depends on the attributes of the wedge that replaces it.
func (p *patch) attributeCost(from, to int32, position vec) (cost float64) {
	weight := p.wedges[from].weight
	source, target := p.channelsOf(from), p.channelsOf(to)
	for i := range source {
		value := target[i].value
		cost += value * (weight*value - 2*(source[i].gradient.dot(position)+source[i].offset))
	}
	return cost
}

// leastAttributeCost is attributeCost with the best attributes that there could be. It is for a wedge with no pair.
func (p *patch) leastAttributeCost(wedge int32, position vec) (cost float64) {
	if p.wedges[wedge].weight == 0 {
		return 0
	}
	channels := p.channelsOf(wedge)
	for i := range channels {
		sum := channels[i].gradient.dot(position) + channels[i].offset
		cost -= sum * sum
	}
	return cost / p.wedges[wedge].weight
}

// mergeQuadrics adds the quadrics of a point and its wedges to those of another.
func (p *patch) mergeQuadrics(point, target *patchPoint, pairs []wedgePair) {
	target.quadric.add(&point.quadric)
	target.weight += point.weight
	for wedge := point.firstWedge; wedge != none; wedge = p.wedges[wedge].next {
		weight, source := p.wedges[wedge].weight, p.channelsOf(wedge)
		if pair := findPair(pairs, wedge); pair != nil {
			p.wedges[pair.to].weight += weight
			merged := p.channelsOf(pair.to)
			for i := range source {
				merged[i].accumulate(source[i].gradient, source[i].offset, 1)
			}
		} else if weight > 0 {
			// This is leastAttributeCost, as a quadric.
			for i := range source {
				target.quadric.addSquare(source[i].gradient, source[i].offset, -1/weight)
			}
		}
	}
}
