package spirv

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Reflect reads a module with one entry point. It finds truncation and broken
// structure, but is no substitute for spirv-val. The module keeps code.
func Reflect(code []uint32) (*Module, error) {
	p, err := parse(code)
	if err != nil {
		return nil, err
	}
	stage, supported := stages[p.entry.arg(0)]
	if !supported {
		return nil, errors.New("only vertex, fragment and compute shaders are supported")
	}
	access := p.findAccesses()
	m := &Module{
		Stage:         stage,
		Code:          code,
		parsed:        p,
		Constants:     slices.Sorted(maps.Keys(p.specIDs())),
		Cooperative:   access.cooperative,
		SetsPointSize: access.setsPointSize,
	}
	if stage == Compute {
		m.GroupSize = p.groupSize()
		if slices.Contains(m.GroupSize[:], 0) {
			return nil, fmt.Errorf("the workgroup size is %v", m.GroupSize)
		}
	}
	for _, in := range p.preamble {
		if in.op == opCapability {
			m.Capabilities = append(m.Capabilities, in.arg(0))
		}
	}
	types := &typeReader{parsed: p, cache: map[typeKey]*Type{}}
	for _, in := range p.globals {
		if in.op != opVariable {
			continue
		}
		if err := m.addVariable(types, in.arg(1), in.arg(2), access); err != nil {
			name := cmp.Or(p.names[idTarget(in.arg(1))], p.names[idTarget(p.pointee(in.arg(1)))], "an unnamed variable")
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, s := range access.samplings {
		m.pairSamplers(s)
	}
	return m, nil
}

func (m *Module) pairSamplers(s sampling) {
	for i := range m.Resources {
		sampler := &m.Resources[i]
		for j, texture := range m.Resources {
			if s.samplers[sampler.variable] && s.textures[texture.variable] && !slices.Contains(sampler.Textures, j) {
				sampler.Textures = append(sampler.Textures, j)
				sampler.Image.Shadow = s.shadow
			}
		}
	}
}

func (m *Module) addVariable(types *typeReader, id, class uint32, access accesses) error {
	switch {
	case class == classOutput && (m.Stage == Vertex || access.written[id]):
		return types.appendVaryings(&m.Outputs, id)
	case !access.used[id]:
	case class == classInput:
		return types.appendVaryings(&m.Inputs, id)
	case class == classWorkgroup:
		t, err := types.read(types.pointee(id), matrixLayout{})
		if err != nil {
			return err
		}
		m.SharedBytes += t.Size
	case isResource(class):
		r, err := types.resource(id, class)
		if err != nil {
			return err
		}
		r.Written = access.written[id] && (r.Kind == StorageBuffer || r.Kind == StorageImage)
		m.Resources = append(m.Resources, r)
	}
	return nil
}

func isResource(class uint32) bool {
	return class == classUniformConstant || class == classUniform || class == classPushConstant || class == classStorageBuffer
}

func (r *typeReader) appendVaryings(list *[]Varying, id uint32) error {
	typeID := r.pointee(id)
	location, located := r.decorated(idTarget(id), decorationLocation)
	if _, membersLocated := r.decorated(target{id: typeID, member: 0}, decorationLocation); !located && !membersLocated {
		return nil // a built-in
	}
	t, err := r.read(typeID, matrixLayout{})
	if err != nil {
		return err
	}
	members := t.Fields
	if t.Kind != Struct {
		members = []Field{{Name: r.names[idTarget(id)], Type: t}}
	}
	for i, member := range members {
		if own, has := r.decorated(target{id: typeID, member: i}, decorationLocation); has {
			location = own
		}
		*list = append(*list, Varying{Name: member.Name, Location: int(location), Type: member.Type})
		location += uint32(member.Type.Locations)
	}
	return nil
}

func (r *typeReader) resource(id, class uint32) (res Resource, err error) {
	res = Resource{Name: r.names[idTarget(id)], variable: id}
	t := r.definitions[r.pointee(id)]
	if t.op == opTypeRuntimeArray {
		return res, errors.New("an array of resources needs a length")
	}
	if t.op == opTypeArray {
		res.Count, err = r.arrayLength(t)
		if err != nil {
			return res, err
		}
		t = r.definitions[t.arg(1)]
	}
	switch t.op {
	case opTypeSampler:
		res.Kind = Sampler
	case opTypeSampledImage:
		res.Kind = SampledTexture
		res.Image, err = r.image(r.definitions[t.arg(1)])
	case opTypeImage:
		res.Kind = Texture
		if t.arg(6) == 2 {
			res.Kind = StorageImage
		}
		res.Image, err = r.image(t)
	case opTypeStruct:
		_, isOldStyleBuffer := r.decorated(idTarget(t.arg(0)), decorationBufferBlock)
		if class == classPushConstant {
			res.Kind = PushBlock
		} else if class == classUniform && !isOldStyleBuffer {
			res.Kind = UniformBlock
		}
		res.Block, err = r.read(t.arg(0), matrixLayout{})
	default:
		err = errors.New("this kind of resource is not supported")
	}
	return res, err
}

func (r *typeReader) image(in instruction) (ImageType, error) {
	shape, supported := shapes[[2]uint32{in.arg(2), in.arg(4)}]
	if in.op != opTypeImage || !supported || int(in.arg(7)) >= len(imageFormats) {
		return ImageType{}, errors.New("only 2D, array, cube and 3D images of up to 32-bit channels are supported")
	}
	texel, err := r.read(in.arg(1), matrixLayout{})
	if err != nil {
		return ImageType{}, err
	}
	return ImageType{
		Shape:        shape,
		Texel:        texel.Kind,
		Format:       imageFormats[in.arg(7)],
		Multisampled: in.arg(5) == 1,
		Shadow:       in.arg(3) == 1,
	}, nil
}
