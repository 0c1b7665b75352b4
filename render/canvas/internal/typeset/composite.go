package typeset

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// composite paints two layers apart, and combines them.
func (p *painter) composite(paint tables.PaintComposite, s paintState) error {
	source, backdrop := s, s
	source.target, backdrop.target = image.NewRGBA(s.bounds), image.NewRGBA(s.bounds)
	source.clip, backdrop.clip = image.Opaque, image.Opaque
	if err := p.paint(paint.SourcePaint, source); err != nil {
		return err
	}
	if err := p.paint(paint.BackdropPaint, backdrop); err != nil {
		return err
	}
	for y := s.bounds.Min.Y; y < s.bounds.Max.Y; y++ {
		for x := s.bounds.Min.X; x < s.bounds.Max.X; x++ {
			combined := combine(paint.CompositeMode, fromRGBA(source.target.RGBAAt(x, y)), fromRGBA(backdrop.target.RGBAAt(x, y)))
			backdrop.target.SetRGBA(x, y, toRGBA(combined))
		}
	}
	s.fill(backdrop.target)
	return nil
}

// combine takes and returns premultiplied colours.
func combine(mode tables.CompositeMode, source, backdrop mgl32.Vec4) mgl32.Vec4 {
	s, b := source[3], backdrop[3]
	porterDuff := [...][2]float32{
		tables.CompositeClear:    {0, 0},
		tables.CompositeSrc:      {1, 0},
		tables.CompositeDest:     {0, 1},
		tables.CompositeSrcOver:  {1, 1 - s},
		tables.CompositeDestOver: {1 - b, 1},
		tables.CompositeSrcIn:    {b, 0},
		tables.CompositeDestIn:   {0, s},
		tables.CompositeSrcOut:   {1 - b, 0},
		tables.CompositeDestOut:  {0, 1 - s},
		tables.CompositeSrcAtop:  {b, 1 - s},
		tables.CompositeDestAtop: {1 - b, s},
		tables.CompositeXor:      {1 - b, 1 - s},
		tables.CompositePlus:     {1, 1},
	}
	if int(mode) < len(porterDuff) {
		return source.Mul(porterDuff[mode][0]).Add(backdrop.Mul(porterDuff[mode][1]))
	}
	result := source.Mul(1 - b).Add(backdrop.Mul(1 - s))
	if overlap := s * b; overlap > 0 {
		for i := range 3 {
			result[i] += overlap * blend(mode, source[i]/s, backdrop[i]/b)
		}
		result[3] += overlap
	}
	return result
}

// blend has the modes that emoji are shaded with. The rest lay the source over the backdrop.
func blend(mode tables.CompositeMode, source, backdrop float32) float32 {
	switch {
	case mode == tables.CompositeMultiply:
		return source * backdrop
	case mode == tables.CompositeScreen:
		return source + backdrop - source*backdrop
	case mode == tables.CompositeSoftLight && source <= 0.5:
		return backdrop - (1-2*source)*backdrop*(1-backdrop)
	case mode == tables.CompositeSoftLight:
		return backdrop + (2*source-1)*(float32(math.Sqrt(float64(backdrop)))-backdrop)
	}
	return source
}
