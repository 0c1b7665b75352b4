package draco

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/assets/internal/loader"
)

// The codings of an attribute's values.
const (
	codingRaw = iota
	codingInteger
	codingQuantized
	codingOctahedral
)

// An attributeGroup is the attributes that share a traversal. Draco calls it an attributes decoder.
type attributeGroup struct {
	key        traversalKey
	attributes []*attribute
}

// A traversalKey is zero in a sequential mesh.
type traversalKey struct {
	table  *cornerTable
	method byte
}

// An attribute goes through three forms: corrections, then portable values, which are integers, and then Values.
type attribute struct {
	Attribute
	isPosition bool
	coding     byte
	// order is nil in a sequential mesh, where each point is an entry.
	order   *traversal
	entries int
	// values has width numbers for each entry. Prediction turns them from corrections into portable values.
	values []int32
	width  int
	// predictor is nil if the values are stored as they are.
	predictor    predictor
	quantization quantization
}

func (d *decoder) readAttributes() error {
	groups, err := d.readGroups()
	if err != nil {
		return err
	}
	if err := d.orderEntries(groups); err != nil {
		return err
	}
	var all []*attribute
	var position *attribute
	for _, group := range groups {
		for _, a := range group.attributes {
			if err := d.readValues(a, position); err != nil {
				return err
			}
			if a.isPosition && position == nil {
				position = a
			}
		}
		for _, a := range group.attributes {
			if err := a.readQuantization(d.reader); err != nil {
				return err
			}
		}
		all = append(all, group.attributes...)
	}
	if d.truncated {
		return errTruncated
	}
	return d.reconstruct(all, position)
}

func (d *decoder) readGroups() ([]attributeGroup, error) {
	groups := make([]attributeGroup, d.byte())
	if d.corners != nil {
		for i := range groups {
			var err error
			groups[i].key, err = d.readTraversalKey()
			if err != nil {
				return nil, err
			}
		}
	}
	for i := range groups {
		count := d.count()
		if count > len(d.data)/6 {
			return nil, errTruncated
		}
		if err := d.reserveScratch(count, 512); err != nil {
			return nil, err
		}
		for range count {
			groups[i].attributes = append(groups[i].attributes, d.readDescription())
		}
		for _, a := range groups[i].attributes {
			if err := a.setCoding(d.byte()); err != nil {
				return nil, err
			}
		}
	}
	return groups, nil
}

func (d *decoder) readTraversalKey() (traversalKey, error) {
	const perVertex, perCorner = 0, 1
	seams, element, method := int(int8(d.byte())), d.byte(), d.byte()
	switch {
	case method > predictionDegree:
		return traversalKey{}, unsupported("traversal method", int(method))
	case element == perVertex:
		return traversalKey{table: d.corners, method: method}, nil
	case element != perCorner || seams < 0 || seams >= len(d.seamed):
		return traversalKey{}, damaged("an attribute has no connectivity")
	}
	return traversalKey{table: d.seamed[seams], method: method}, nil
}

func (d *decoder) readDescription() *attribute {
	const position = 0
	a := &attribute{}
	a.isPosition = d.byte() == position
	a.Type = DataType(d.byte())
	a.Components = int(d.byte())
	a.Normalized = d.byte() != 0
	a.ID = d.count()
	return a
}

func (a *attribute) setCoding(coding byte) error {
	a.coding = coding
	a.width = a.Components
	switch {
	case coding > codingOctahedral:
		return unsupported("attribute coding", int(coding))
	case a.Type.size() == 0:
		return fmt.Errorf("the Draco data has an attribute of data type %d, which glTF does not have", a.Type)
	case a.Components == 0:
		return damaged("an attribute has no components")
	case coding != codingRaw && (coding == codingInteger) == (a.Type == Float32):
		return damaged("an attribute's coding does not suit its type")
	case coding == codingOctahedral && a.Components != 3:
		return damaged("a normal does not have three components")
	case coding == codingOctahedral:
		a.width = 2
	}
	return nil
}

// orderEntries gives each attribute its traversal. Attributes without seams mostly have the same one.
func (d *decoder) orderEntries(groups []attributeGroup) error {
	var keys []traversalKey
	for _, group := range groups {
		if d.corners != nil && !slices.Contains(keys, group.key) {
			keys = append(keys, group.key)
		}
	}
	orders := make([]*traversal, len(keys))
	err := loader.Parallel(len(keys), func(i int) (err error) {
		orders[i], err = d.traverse(keys[i].table, keys[i].method)
		return err
	})
	if err != nil {
		return err
	}
	for _, group := range groups {
		for _, a := range group.attributes {
			a.entries = d.mesh.Points
			if d.corners != nil {
				a.order = orders[slices.Index(keys, group.key)]
				a.entries = len(a.order.corners)
			}
		}
	}
	return nil
}

// reconstruct does the positions' prediction first, since normals and texture coordinates are predicted from them.
func (d *decoder) reconstruct(all []*attribute, position *attribute) error {
	if position != nil && position.predictor != nil {
		if err := position.predictor.predict(position); err != nil {
			return err
		}
	}
	d.mesh.Attributes = make([]Attribute, len(all))
	return loader.Parallel(len(all), func(i int) error {
		a := all[i]
		if a != position && a.predictor != nil {
			if err := a.predictor.predict(a); err != nil {
				return err
			}
		}
		if err := d.loader.Reserve(int64(d.mesh.Points), 4*int64(a.Components)); err != nil {
			return err
		}
		d.mesh.Attributes[i] = a.Attribute
		d.mesh.Attributes[i].Values = d.pointValues(a)
		return nil
	})
}
