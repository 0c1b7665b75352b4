// Package draco decodes the triangle meshes of Draco's bitstream 2.2, which KHR_draco_mesh_compression holds.
//
// A stream has the connectivity, sequential or edgebreaker, and then the attributes. An attribute's values are
// corrections to predictions, in the order in which a traversal of the mesh reaches their vertices.
package draco

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A Mesh is a list of triangles. A point is what glTF calls a vertex: one value of each attribute.
type Mesh struct {
	Indices    []uint32
	Points     int
	Attributes []Attribute
}

// An Attribute has Components numbers for each point.
type Attribute struct {
	ID         int
	Type       DataType
	Normalized bool
	Components int
	// Values holds integers too, not normalised.
	Values []float32
}

// A DataType is the type that an attribute's numbers had before compression.
type DataType byte

// The data types that glTF can have.
const (
	Int8    DataType = 1
	Uint8   DataType = 2
	Int16   DataType = 3
	Uint16  DataType = 4
	Int32   DataType = 5
	Uint32  DataType = 6
	Float32 DataType = 9
)

var errTruncated = errors.New("the Draco data is truncated or damaged: it ends too soon")

func damaged(cause string) error { return errors.New("the Draco data is damaged: " + cause) }

func unsupported(what string, value int) error {
	return fmt.Errorf("the Draco data is damaged, or uses %s %d, which bitstream 2.2 does not have", what, value)
}

// A decoder holds what the stages of decoding one mesh share.
type decoder struct {
	*reader
	loader *loader.Loader
	// scratch counts the bytes that are reserved until the mesh is done.
	scratch atomic.Int64
	mesh    Mesh

	// These are nil for a sequential mesh.
	corners *cornerTable
	// seamed has a table for each attribute but the positions, which is cut along that attribute's seams.
	seamed []*cornerTable
	// pointCorners has one corner of each point.
	pointCorners []corner
}

// Decode returns the mesh that data holds. Its indices are in range, but its values may not be finite.
func Decode(l *loader.Loader, data []byte) (*Mesh, error) {
	d := &decoder{reader: &reader{data: data}, loader: l}
	defer func() { l.Release(d.scratch.Load()) }()
	err := d.decode()
	if d.truncated {
		// Any other error came of the zeros that were read past the end.
		return nil, errTruncated
	}
	if err != nil {
		return nil, err
	}
	return new(d.mesh), nil
}

// reserveScratch counts working memory against the limit. Call it before allocating.
func (d *decoder) reserveScratch(count, size int) error {
	if err := d.loader.Reserve(int64(count), int64(size)); err != nil {
		return err
	}
	d.scratch.Add(int64(count) * int64(size))
	return nil
}

func (d *decoder) decode() error {
	const (
		triangleMesh            = 1
		sequential, edgebreaker = 0, 1
		hasMetadata             = 0x8000
	)
	if string(d.bytes(5)) != "DRACO" {
		return damaged("it does not start with DRACO")
	}
	major, minor := d.byte(), d.byte()
	geometry, method, flags := d.byte(), d.byte(), d.uint16()
	if geometry != triangleMesh {
		return errors.New("the Draco data is not a triangle mesh, as glTF requires; export point clouds without Draco")
	}
	if major != 2 || minor != 2 {
		return fmt.Errorf("the Draco data has bitstream %d.%d, and glTF requires 2.2; compress the model again", major, minor)
	}
	if flags&hasMetadata != 0 {
		d.skipMetadata()
	}
	var err error
	switch method {
	case sequential:
		err = d.readSequential()
	case edgebreaker:
		err = d.readEdgebreaker()
	default:
		err = unsupported("connectivity method", int(method))
	}
	if err != nil {
		return err
	}
	return d.readAttributes()
}

func (d *decoder) skipMetadata() {
	for attributes := d.count(); attributes > 0 && !d.truncated; attributes-- {
		d.count() // the attribute's id
		d.skipMetadataTree()
	}
	d.skipMetadataTree()
}

func (d *decoder) skipMetadataTree() {
	for pending := 1; pending > 0 && !d.truncated; {
		for entries := d.count(); entries > 0 && !d.truncated; entries-- {
			d.bytes(int(d.byte())) // the key
			d.bytes(d.count())     // the value
		}
		pending += d.count() - 1
		if pending > 0 {
			d.bytes(int(d.byte())) // the next child's name
		}
	}
}
