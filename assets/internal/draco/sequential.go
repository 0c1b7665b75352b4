package draco

import "math"

// maxFaces keeps the number of corners, and so of vertices and points, within an int32.
const maxFaces = math.MaxInt32 / 4

// readSequential reads connectivity that is a plain list of indices.
func (d *decoder) readSequential() error {
	const compressed, uncompressed = 0, 1
	faces := d.count()
	d.mesh.Points = d.count()
	method := d.byte()
	if faces > maxFaces {
		return damaged("it declares too many triangles")
	}
	var err error
	switch method {
	case compressed:
		err = d.readIndexDeltas(3 * faces)
	case uncompressed:
		err = d.readPlainIndices(3 * faces)
	default:
		err = unsupported("index coding", int(method))
	}
	if err != nil {
		return err
	}
	for _, index := range d.mesh.Indices {
		if int64(index) >= int64(d.mesh.Points) {
			return damaged("an index is out of range")
		}
	}
	return nil
}

func (d *decoder) allocateIndices(count int) error {
	if err := d.loader.Reserve(int64(count), 4); err != nil {
		return err
	}
	d.mesh.Indices = make([]uint32, count)
	return nil
}

func (d *decoder) readIndexDeltas(count int) error {
	deltas, err := d.readSymbols(count, 1)
	if err != nil {
		return err
	}
	if err := d.allocateIndices(count); err != nil {
		return err
	}
	var index uint32
	for i, delta := range deltas {
		magnitude := uint32(delta) >> 1
		if delta&1 != 0 {
			magnitude = -magnitude
		}
		index += magnitude
		d.mesh.Indices[i] = index
	}
	return nil
}

func (d *decoder) readPlainIndices(count int) error {
	if count > len(d.data) {
		return errTruncated
	}
	if err := d.allocateIndices(count); err != nil {
		return err
	}
	for i := range d.mesh.Indices {
		switch points := d.mesh.Points; {
		case points < 1<<8:
			d.mesh.Indices[i] = d.uint(1)
		case points < 1<<16:
			d.mesh.Indices[i] = d.uint(2)
		case points < 1<<21:
			d.mesh.Indices[i] = uint32(d.count())
		default:
			d.mesh.Indices[i] = d.uint(4)
		}
	}
	return nil
}
