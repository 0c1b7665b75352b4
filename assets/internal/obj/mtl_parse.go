package obj

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A mtlMaterial is the part of a newmtl entry that a metallic-roughness renderer can use.
type mtlMaterial struct {
	name string
	// These are nil where the entry does not give them.
	diffuse, specular, emission                           *mgl32.Vec3
	opacity, transparency, roughness, metallic, shininess *float32
	textures                                              [slotCount]mtlTexture
}

// maxShininess is the Ns of a mirror.
const maxShininess = 1000

// textureSlot is what a texture is for.
type textureSlot int

// The slots, and their number. bumpSlot holds heights or normals. Blender writes roughness to shininessSlot, and metalness to reflectionSlot.
const (
	diffuseSlot textureSlot = iota
	opacitySlot
	emissionSlot
	roughnessSlot
	metallicSlot
	normalSlot
	bumpSlot
	shininessSlot
	reflectionSlot
	slotCount
)

var slots = map[string]textureSlot{
	"map_kd":   diffuseSlot,
	"map_d":    opacitySlot,
	"map_ke":   emissionSlot,
	"map_pr":   roughnessSlot,
	"map_pm":   metallicSlot,
	"norm":     normalSlot,
	"map_norm": normalSlot,
	"map_kn":   normalSlot,
	"bump":     bumpSlot,
	"map_bump": bumpSlot,
}

// parseMTL reads a material library. It skips the statements that it has no use for, of which there are many.
func parseMTL(name string, data []byte, l *loader.Loader) ([]*mtlMaterial, error) {
	text, err := l.Text(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := newScanner(name, text, l)
	if err != nil {
		return nil, err
	}
	var materials []*mtlMaterial
	for field := s.next(); field != nil; field = s.next() {
		switch keyword := strings.ToLower(string(field)); {
		case keyword == "newmtl":
			err = s.reserve(1, 2048)
			materials = append(materials, &mtlMaterial{name: s.name()})
		case len(materials) == 0:
			s.warnOnce("what comes before the first newmtl is ignored")
		default:
			err = s.property(materials[len(materials)-1], keyword)
		}
		if err != nil {
			return nil, err
		}
	}
	return materials, nil
}

func (s *scanner) property(m *mtlMaterial, keyword string) (err error) {
	switch keyword {
	case "kd":
		m.diffuse, err = s.color()
	case "ke":
		m.emission, err = s.color()
	case "d":
		s.skip("-halo")
		m.opacity, err = s.numberUpTo(1)
	case "tr":
		m.transparency, err = s.numberUpTo(1)
	case "pr":
		m.roughness, err = s.numberUpTo(1)
	case "pm":
		m.metallic, err = s.numberUpTo(1)
	case "ks", "ns", "map_ns", "map_refl", "refl":
		if s.phongProperty(m, keyword) != nil {
			s.warnOnce("the malformed statement " + keyword + " is ignored")
		}
	default:
		if slot, ok := slots[keyword]; ok {
			m.textures[slot], err = s.texture()
		}
	}
	return err
}

// phongProperty reads what only hints at roughness and metalness. After an error, the material is as it was.
func (s *scanner) phongProperty(m *mtlMaterial, keyword string) error {
	switch keyword {
	case "ks":
		specular, err := s.color()
		m.specular = cmp.Or(specular, m.specular)
		return err
	case "ns":
		shininess, err := s.numberUpTo(maxShininess)
		m.shininess = cmp.Or(shininess, m.shininess)
		return err
	}
	t, err := s.texture()
	switch {
	case err != nil, t.isEnvironment:
	case keyword == "map_ns":
		m.textures[shininessSlot] = t
	default:
		m.textures[reflectionSlot] = t
	}
	return err
}

// skip consumes the next field if it is the given word.
func (s *scanner) skip(word string) bool {
	before := s.rest
	if strings.EqualFold(string(s.field()), word) {
		return true
	}
	s.rest = before
	return false
}

func (s *scanner) color() (*mgl32.Vec3, error) {
	if s.skip("spectral") || s.skip("xyz") {
		s.warnOnce("spectral and XYZ colours are ignored; export them as RGB")
		return nil, nil
	}
	var c mgl32.Vec3
	n, err := s.materialNumbers(c[:])
	switch n {
	case 0:
		return nil, err
	case 1:
		c[1], c[2] = c[0], c[0]
	case 2:
		return nil, s.errorf("a colour has one number or three, and this has two")
	}
	return &mgl32.Vec3{max(c[0], 0), max(c[1], 0), max(c[2], 0)}, nil
}

func (s *scanner) numberUpTo(most float32) (*float32, error) {
	var v [1]float32
	if n, err := s.materialNumbers(v[:]); n == 0 {
		return nil, err
	}
	return new(mgl32.Clamp(v[0], 0, most)), nil
}
