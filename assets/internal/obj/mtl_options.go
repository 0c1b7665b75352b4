package obj

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A mtlTexture is a texture statement: a file and its options. The name is empty if there was no such statement.
type mtlTexture struct {
	nameRef
	// scale and then offset apply to coordinates whose v points up.
	scale, offset mgl32.Vec2
	strength      float32
	clamp         bool
	// isEnvironment is set for a sphere or cube map, which is not laid on the surface.
	isEnvironment bool
	// channel is r, g, b, m (for alpha), l (for luminance), or zero if the file does not say.
	channel byte
}

// texture takes whatever is not an option as the file's name, since that may have spaces, and options after it.
func (s *scanner) texture() mtlTexture {
	t := mtlTexture{nameRef: nameRef{location: s.location()}, scale: mgl32.Vec2{1, 1}, strength: 1}
	var name []byte
	for s.rest = []byte(s.text()); len(s.rest) > 0; {
		before := s.rest
		field := s.field()
		if field == nil && len(s.rest) > 0 {
			s.rest = s.rest[1:] // a # that is part of the name
		}
		known, ok := s.option(&t, string(bytes.ToLower(field)))
		if !known {
			name = append(name, before[:len(before)-len(s.rest)]...)
		} else if !ok {
			s.warnOnce(fmt.Sprintf("the texture option %s lacks a usable value, and is ignored", field))
		}
	}
	t.name = unquote(strings.TrimSpace(string(name)))
	return t
}

func (s *scanner) option(t *mtlTexture, name string) (known, ok bool) {
	v := [3]float32{}
	switch name {
	case "-s":
		v[0], v[1] = 1, 1
		ok = s.arguments(v[:])
		t.scale = mgl32.Vec2(v[:2])
	case "-o":
		ok = s.arguments(v[:])
		t.offset = mgl32.Vec2(v[:2])
	case "-bm":
		v[0] = 1
		ok = s.arguments(v[:1])
		t.strength = v[0]
	case "-t":
		ok = s.arguments(v[:])
	case "-mm":
		ok = s.arguments(v[:2])
	case "-clamp":
		t.clamp = s.skip("on")
		ok = t.clamp || s.skip("off")
	case "-imfchan":
		for _, letter := range []byte("rgbmlz") {
			if !ok && s.skip(string(letter)) {
				t.channel, ok = letter, true
			}
		}
	case "-type":
		t.isEnvironment = true
		ok = s.field() != nil
	case "-blendu", "-blendv", "-cc", "-boost", "-texres", "-colorspace":
		ok = s.field() != nil
	default:
		return false, false
	}
	return true, ok
}

// arguments reads as many numbers as follow and fit, and reports whether there was one.
func (s *scanner) arguments(into []float32) bool {
	for i := range into {
		before := s.rest
		v, ok := s.parseNumber(s.field())
		if !ok || !finite.All(float32(v)) {
			s.rest = before
			return i > 0
		}
		into[i] = float32(v)
	}
	return true
}
