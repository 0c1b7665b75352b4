package obj

import (
	"errors"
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
	"map_ns":   shininessSlot,
	"map_refl": reflectionSlot,
	"refl":     reflectionSlot,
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
			if err := s.reserve(1, 2048); err != nil {
				return nil, err
			}
			materials = append(materials, &mtlMaterial{name: s.name()})
		case len(materials) == 0:
			s.warnOnce("what comes before the first newmtl is ignored")
		default:
			if err := s.property(materials[len(materials)-1], keyword); err != nil {
				s.warnOnce(fmt.Sprintf("%s is ignored: %v", field, err))
			}
		}
	}
	return materials, nil
}

// property reads one statement. After an error, the material is as it was.
func (s *scanner) property(m *mtlMaterial, keyword string) error {
	switch keyword {
	case "kd":
		return s.color(&m.diffuse)
	case "ks":
		return s.color(&m.specular)
	case "ke":
		return s.color(&m.emission)
	case "d":
		s.skip("-halo")
		return s.scalar(&m.opacity, 1)
	case "tr":
		return s.scalar(&m.transparency, 1)
	case "pr":
		return s.scalar(&m.roughness, 1)
	case "pm":
		return s.scalar(&m.metallic, 1)
	case "ns":
		return s.scalar(&m.shininess, maxShininess)
	}
	slot, isTexture := slots[keyword]
	if !isTexture {
		return nil
	}
	if t := s.texture(); !t.isEnvironment || slot != reflectionSlot {
		m.textures[slot] = t
	}
	return nil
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

func (s *scanner) color(to **mgl32.Vec3) error {
	if s.skip("spectral") || s.skip("xyz") {
		return errors.New("it is spectral or XYZ; export it as RGB")
	}
	var c mgl32.Vec3
	n, err := s.finiteNumbers(c[:])
	switch {
	case err != nil:
		return err
	case n == 1:
		c[1], c[2] = c[0], c[0]
	case n == 2:
		return errors.New("a colour has one number or three, and this has two")
	}
	*to = &mgl32.Vec3{max(c[0], 0), max(c[1], 0), max(c[2], 0)}
	return nil
}

func (s *scanner) scalar(to **float32, most float32) error {
	var v [1]float32
	if _, err := s.finiteNumbers(v[:]); err != nil {
		return err
	}
	*to = new(mgl32.Clamp(v[0], 0, most))
	return nil
}
