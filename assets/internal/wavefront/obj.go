package wavefront

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

type objParser struct {
	scanner
	File
	grouping
	// Every run is a slice of these.
	sizes   []int32
	corners []Corner
}

// ParseOBJ reads an OBJ file. One with vertices and no elements is a cloud of points.
func ParseOBJ(name string, data []byte, host Host) (*File, error) {
	s, err := newScanner(name, data, host)
	if err != nil {
		return nil, err
	}
	p := objParser{scanner: s, grouping: grouping{objectIndex: None, groups: map[groupKey]int{}, batches: map[batchKey]*Batch{}}}
	if err := p.allocate(s); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for keyword := p.next(); keyword != nil; keyword = p.next() {
		if err := p.statement(keyword); err != nil {
			return nil, err
		}
	}
	if len(p.Positions) == 0 {
		return nil, fmt.Errorf("%s:%d: the file ends without a vertex, so it is empty or not OBJ", name, max(p.lines, 1))
	}
	if len(p.Groups) == 0 {
		if err := p.cloud(); err != nil {
			return nil, err
		}
	}
	p.scaleColors()
	file := p.File
	return &file, nil
}

// allocate counts ahead, so that nothing is copied as it grows, and a face can use a vertex that comes after it.
func (p *objParser) allocate(s scanner) error {
	var positions, uvs, normals, elements, corners int64
	for keyword := s.next(); keyword != nil; keyword = s.next() {
		switch string(keyword) {
		case "v":
			positions++
		case "vt":
			uvs++
		case "vn":
			normals++
		case "f", "fo", "l", "p":
			elements, corners = elements+1, corners+s.mostFields()
		}
	}
	if max(positions, uvs, normals+corners) > math.MaxInt32 {
		return errors.New("it has more vertices than 32-bit indices can reach")
	}
	if err := s.Reserve(12*(positions+normals+corners)+8*uvs+4*elements, 1); err != nil {
		return err
	}
	p.Positions, p.UVs, p.Normals = make([]mgl32.Vec3, 0, positions), make([]mgl32.Vec2, 0, uvs), make([]mgl32.Vec3, 0, normals)
	p.sizes, p.corners = make([]int32, 0, elements), make([]Corner, 0, corners)
	return nil
}

func (p *objParser) statement(keyword []byte) error {
	switch string(keyword) {
	case "v":
		return p.position()
	case "vt":
		return p.uv()
	case "vn":
		return p.normal()
	case "f", "fo":
		return p.element(Faces, 3)
	case "l":
		return p.element(Lines, 2)
	case "p":
		return p.element(Points, 1)
	case "o":
		p.object, p.objectIndex, p.group, p.run = p.name(), None, "", nil
	case "g":
		p.group, p.run = p.name(), nil
	case "usemtl":
		p.material, p.run = Reference{p.name(), p.place()}, nil
	case "s":
		return p.setSmoothing()
	case "mtllib":
		p.Libraries = append(p.Libraries, Reference{p.text(), p.place()})
		return p.reserve(1, 256)
	case "cstype", "curv", "curv2", "surf", "vp", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con":
		p.warnOnce("free-form curves and surfaces are passed over; export them as polygons")
	case "mg", "lod", "bevel", "c_interp", "d_interp", "ctech", "stech", "usemap", "maplib", "shadow_obj", "trace_obj":
		// These are hints to renderers of the past.
	default:
		p.warnOnce(fmt.Sprintf("the unknown statement %.40q is passed over", keyword))
	}
	return nil
}

func (p *objParser) setSmoothing() error {
	field := strings.ToLower(string(p.field()))
	group, err := strconv.ParseUint(field, 10, 32)
	switch {
	case field == "on":
		group = 1
	case err != nil && field != "off" && field != "null" && field != "":
		return p.errorf("the smoothing group %.40q is neither a whole number nor off", field)
	}
	if uint32(group) != p.smoothing {
		p.smoothing, p.run = uint32(group), nil
	}
	return nil
}
