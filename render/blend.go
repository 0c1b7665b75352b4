package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scoria/scoria/internal/vk"
)

// Blend is the blend mode: how a fragment combines with the target's pixel.
type Blend uint8

const (
	// Opaque replaces the pixel.
	Opaque Blend = iota
	// Alpha is the "over" operator, for straight alpha.
	Alpha
	// Premultiplied is Alpha for a colour that has been multiplied by its alpha.
	Premultiplied
	// Additive adds all four channels.
	Additive
	// Multiply multiplies all four channels.
	Multiply
)

// A BlendEquation is "fragment*Src Op pixel*Dst". Src defaults to FactorOne, Dst to FactorZero, and Op to BlendAdd.
type BlendEquation struct {
	Src, Dst BlendFactor
	Op       BlendOp
}

// BlendFactor is what a side of a BlendEquation is multiplied by. Src is the fragment, and Dst the target's pixel.
type BlendFactor uint8

// The blend factors.
const (
	FactorZero BlendFactor = iota + 1
	FactorOne
	FactorSrcColor
	FactorOneMinusSrcColor
	FactorDstColor
	FactorOneMinusDstColor
	FactorSrcAlpha
	FactorOneMinusSrcAlpha
	FactorDstAlpha
	FactorOneMinusDstAlpha
	// FactorSrcAlphaSaturate is the lesser of FactorSrcAlpha and FactorOneMinusDstAlpha for colour, and 1 for alpha.
	FactorSrcAlphaSaturate
)

// BlendOp is how the two sides of a BlendEquation combine.
type BlendOp uint8

const (
	// BlendAdd adds them.
	BlendAdd BlendOp = iota
	// BlendSubtract takes the pixel's side from the fragment's.
	BlendSubtract
	// BlendReverseSubtract takes the fragment's side from the pixel's.
	BlendReverseSubtract
	// BlendMin keeps the lesser of each channel. It takes no factors.
	BlendMin
	// BlendMax keeps the greater of each channel. It takes no factors.
	BlendMax
)

// ColorMask is the colour write mask: the channels that a pipeline changes. The zero value is all four.
type ColorMask uint8

// The channels, which combine with |.
const (
	WriteRed ColorMask = 1 << iota
	WriteGreen
	WriteBlue
	WriteAlpha
	// WriteNoColor stands alone. It is for draws that only write depth or stencil.
	WriteNoColor
)

var (
	blendModes = [...]struct{ color, alpha BlendEquation }{
		Opaque: {},
		Alpha: {
			color: BlendEquation{Src: FactorSrcAlpha, Dst: FactorOneMinusSrcAlpha},
			alpha: BlendEquation{Src: FactorOne, Dst: FactorOneMinusSrcAlpha},
		},
		Premultiplied: {
			color: BlendEquation{Src: FactorOne, Dst: FactorOneMinusSrcAlpha},
			alpha: BlendEquation{Src: FactorOne, Dst: FactorOneMinusSrcAlpha},
		},
		Additive: {
			color: BlendEquation{Src: FactorOne, Dst: FactorOne},
			alpha: BlendEquation{Src: FactorOne, Dst: FactorOne},
		},
		Multiply: {
			color: BlendEquation{Src: FactorDstColor, Dst: FactorZero},
			alpha: BlendEquation{Src: FactorDstAlpha, Dst: FactorZero},
		},
	}
	blendFactors = [...]vk.BlendFactor{
		FactorZero:             vk.BlendFactorZero,
		FactorOne:              vk.BlendFactorOne,
		FactorSrcColor:         vk.BlendFactorSrcColor,
		FactorOneMinusSrcColor: vk.BlendFactorOneMinusSrcColor,
		FactorDstColor:         vk.BlendFactorDstColor,
		FactorOneMinusDstColor: vk.BlendFactorOneMinusDstColor,
		FactorSrcAlpha:         vk.BlendFactorSrcAlpha,
		FactorOneMinusSrcAlpha: vk.BlendFactorOneMinusSrcAlpha,
		FactorDstAlpha:         vk.BlendFactorDstAlpha,
		FactorOneMinusDstAlpha: vk.BlendFactorOneMinusDstAlpha,
		FactorSrcAlphaSaturate: vk.BlendFactorSrcAlphaSaturate,
	}
	blendOps = [...]vk.BlendOp{
		BlendAdd:             vk.BlendOpAdd,
		BlendSubtract:        vk.BlendOpSubtract,
		BlendReverseSubtract: vk.BlendOpReverseSubtract,
		BlendMin:             vk.BlendOpMin,
		BlendMax:             vk.BlendOpMax,
	}
)

func (e BlendEquation) check(field string) error {
	switch {
	case max(e.Src, e.Dst) > FactorSrcAlphaSaturate || e.Op > BlendMax:
		return unnamedValue(field, e)
	case (e.Op == BlendMin || e.Op == BlendMax) && e != BlendEquation{Op: e.Op}:
		return fmt.Errorf("PipelineConfig.%s has a factor, which BlendMin and BlendMax would ignore; leave Src and Dst unset", field)
	}
	return nil
}

func (e BlendEquation) vulkan() (src, dst vk.BlendFactor, op vk.BlendOp) {
	return blendFactors[cmp.Or(e.Src, FactorOne)], blendFactors[cmp.Or(e.Dst, FactorZero)], blendOps[e.Op]
}

func (m ColorMask) check() error {
	if m > WriteNoColor {
		return errors.New("PipelineConfig.ColorMask must be some of the four channels, or WriteNoColor alone")
	}
	return nil
}

// vulkan relies on the channels having Vulkan's bits.
func (m ColorMask) vulkan() vk.ColorComponentFlags {
	const all = WriteRed | WriteGreen | WriteBlue | WriteAlpha
	return vk.ColorComponentFlags(cmp.Or(m, all) & all)
}

func (c *PipelineConfig) blendState() vk.PipelineColorBlendAttachmentState {
	color := cmp.Or(c.ColorBlend, blendModes[c.Blend].color)
	alpha := cmp.Or(c.AlphaBlend, blendModes[c.Blend].alpha)
	state := vk.PipelineColorBlendAttachmentState{ColorWriteMask: c.ColorMask.vulkan()}
	if color == (BlendEquation{}) && alpha == (BlendEquation{}) {
		return state
	}
	state.BlendEnable = vk.True
	state.SrcColorBlendFactor, state.DstColorBlendFactor, state.ColorBlendOp = color.vulkan()
	state.SrcAlphaBlendFactor, state.DstAlphaBlendFactor, state.AlphaBlendOp = alpha.vulkan()
	return state
}
