package obj

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
)

type objParser struct {
	scanner
	objFile
	grouping
	// Every run is a slice of these.
	sizes   []int32
	corners []corner
	// hasMissingPositions is set by one that is not finite.
	hasMissingPositions bool
}

const bytesPerReport = 1 << 20

// parseOBJ reads an OBJ file. One with vertices and no elements is a point cloud.
func parseOBJ(name string, data []byte, l *loader.Loader) (*objFile, error) {
	s, err := newScanner(name, data, l)
	if err != nil {
		return nil, err
	}
	p := objParser{
		scanner: s,
		grouping: grouping{
			objectIndex:  noIndex,
			groupIndices: map[groupKey]int{},
			batches:      map[batchKey]*elementBatch{},
		},
	}
	if err := p.allocate(s); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	l.BeginStage("Decoding meshes", len(data), 0.5)
	unreported := len(data)
	for keyword := p.next(); keyword != nil; keyword = p.next() {
		if err := p.statement(keyword); err != nil {
			return nil, err
		}
		if parsed := unreported - len(p.data); parsed >= bytesPerReport {
			l.Advance(parsed)
			unreported -= parsed
		}
	}
	if len(p.positions) == 0 {
		return nil, fmt.Errorf("%s:%d: the file ends without a vertex, so it is empty or not OBJ", name, max(p.lines, 1))
	}
	if len(p.groups) == 0 {
		if err := p.pointCloud(); err != nil {
			return nil, err
		}
	}
	p.centre(s)
	if p.hasMissingPositions {
		p.dropMissing()
	}
	p.scaleColors()
	file := p.objFile
	return &file, nil
}

// allocate counts the statements in a first pass, so that nothing is copied as it grows, and a face can use a vertex that comes after it.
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
			elements++
			corners += s.maxFields()
		}
	}
	if max(positions, uvs, normals+corners) > math.MaxInt32 {
		return errors.New("it has more vertices than 32-bit indices can reach")
	}
	if err := s.loader.Reserve(12*(positions+normals+corners)+8*uvs+4*elements, 1); err != nil {
		return err
	}
	p.positions = make([]mgl32.Vec3, 0, positions)
	p.uvs = make([]mgl32.Vec2, 0, uvs)
	p.normals = make([]mgl32.Vec3, 0, normals)
	p.sizes = make([]int32, 0, elements)
	p.corners = make([]corner, 0, corners)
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
		return p.element(faceElements, 3)
	case "l":
		return p.element(lineElements, 2)
	case "p":
		return p.element(pointElements, 1)
	case "o":
		p.object = p.name()
		p.objectIndex = noIndex
		p.group = ""
		p.run = nil
	case "g":
		p.group = p.name()
		p.run = nil
	case "usemtl":
		p.material = nameRef{name: p.name(), location: p.location()}
		p.namesMaterials = true
		p.run = nil
	case "s":
		p.setSmoothing()
	case "mtllib":
		p.libraries = append(p.libraries, nameRef{name: p.text(), location: p.location()})
		return p.reserve(1, 256)
	case "cstype", "curv", "curv2", "surf", "vp", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con":
		p.warnOnce("free-form curves and surfaces are ignored; export them as polygons")
	case "mg", "lod", "bevel", "c_interp", "d_interp", "ctech", "stech", "usemap", "maplib", "shadow_obj", "trace_obj":
		// These are hints for obsolete renderers.
	default:
		p.warnOnce(fmt.Sprintf("the unknown statement %.40q is ignored", keyword))
	}
	return nil
}

func (p *objParser) setSmoothing() {
	field := strings.ToLower(string(p.field()))
	group, err := strconv.ParseUint(field, 10, 32)
	switch {
	case field == "on":
		group = 1
	case err != nil && field != "off" && field != "null" && field != "":
		p.warnOnce("a smoothing group that is neither a whole number nor off is taken as 1")
		group = 1
	}
	if uint32(group) != p.smoothing {
		p.smoothing = uint32(group)
		p.run = nil
	}
}
