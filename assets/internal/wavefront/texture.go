package wavefront

import (
	"bytes"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A Texture is a file and its options. With no name, it is none.
type Texture struct {
	Reference
	// Scale and then Offset apply to coordinates whose v points up.
	Scale, Offset mgl32.Vec2
	Strength      float32
	Clamp         bool
	// Channel is r, g, b, m (for alpha), l (for luminance), or zero if the file does not say.
	Channel byte
}

// texture takes whatever is not an option as the file's name, since that may have spaces, and options after it.
func (s *scanner) texture() (Texture, error) {
	t := Texture{Reference: Reference{Place: s.place()}, Scale: mgl32.Vec2{1, 1}, Strength: 1}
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
			return t, s.errorf("the texture option %s lacks a usable value", field)
		}
	}
	t.Name = unquote(strings.TrimSpace(string(name)))
	return t, nil
}

func (s *scanner) option(t *Texture, name string) (known, ok bool) {
	v := [3]float32{}
	switch name {
	case "-s":
		v[1] = 1
		ok = s.arguments(v[:])
		t.Scale = mgl32.Vec2(v[:2])
	case "-o":
		ok = s.arguments(v[:])
		t.Offset = mgl32.Vec2(v[:2])
	case "-bm":
		ok = s.arguments(v[:1])
		t.Strength = v[0]
	case "-t":
		ok = s.arguments(v[:])
	case "-mm":
		ok = s.arguments(v[:2])
	case "-clamp":
		t.Clamp = s.skip("on")
		ok = t.Clamp || s.skip("off")
	case "-imfchan":
		field := bytes.ToLower(s.field())
		if ok = len(field) == 1; ok {
			t.Channel = field[0]
		}
	case "-blendu", "-blendv", "-cc", "-boost", "-texres", "-type", "-colorspace":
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
		v, ok := parseNumber(s.field())
		if !ok || !finite(v) {
			s.rest = before
			return i > 0
		}
		into[i] = v
	}
	return true
}
