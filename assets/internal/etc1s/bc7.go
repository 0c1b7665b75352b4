package etc1s

import (
	"math/bits"

	"github.com/scoria/scoria/assets/internal/bcn"
)

// TranscodeToBC7 writes a block in BC7's mode 5, which like ETC1S has four colours and, apart from them, four alphas.
func (c *Codebook) TranscodeToBC7(dst, block []byte) {
	out := bcn.BC7Block{Mode: 5}
	colors, selectors := c.lookUp(block)
	var squaredError float32
	if first := selectors & 3; selectors == first*lowBits {
		out.SetSolidColor([3]uint8(colors[first][:]))
	} else {
		line := fitLine(colors, selectors)
		line.setColors(&out, selectors)
		squaredError = line.squaredError
	}

	const visibleError = 16 * 3 * 4 * 4 // four steps in each channel of each texel
	out.Endpoints[0][0][alphaChannel] = 255
	out.Endpoints[0][1][alphaChannel] = 255
	switch {
	case len(block) > IndexBytes:
		alphas, selectors := c.lookUp(block[IndexBytes:])
		line := fitLine(alphas, selectors)
		line.setAlphas(&out, greenChannel, selectors)
		keepExtremeAlphas(&out, alphas, selectors)
	case squaredError > visibleError:
		separateAChannel(&out, colors, selectors, squaredError)
	}
	out.Encode(dst)
}

// separateAChannel gives the alpha indices of an opaque block to the colour channel that gains most.
// A saturated palette needs that, since its channels are clamped at different selectors, and so it is not a straight line.
func separateAChannel(out *bcn.BC7Block, colors *palette, selectors uint32, squaredError float32) {
	for channel := range 3 {
		var alone palette
		others := *colors
		for i := range others {
			alone[i][channel] = colors[i][channel]
			others[i][channel] = 255 // the alpha takes its place
		}
		aloneLine, othersLine := fitLine(&alone, selectors), fitLine(&others, selectors)
		if sum := aloneLine.squaredError + othersLine.squaredError; sum < squaredError {
			squaredError = sum
			out.Rotation = uint8(channel + 1)
			othersLine.setColors(out, selectors)
			aloneLine.setAlphas(out, channel, selectors)
		}
	}
}

// lowBits has the low bit of each texel's selector.
const lowBits = 0x55555555

// keepExtremeAlphas keeps texels that are wholly transparent or opaque so, where a least-squares fit has moved them a little.
func keepExtremeAlphas(out *bcn.BC7Block, alphas *palette, selectors uint32) {
	for i := range out.AlphaIndices {
		switch alphas[selectors>>(2*i)&3][greenChannel] {
		case 0:
			out.AlphaIndices[i] = 0
			out.Endpoints[0][0][alphaChannel] = 0
		case 255:
			out.AlphaIndices[i] = 3
			out.Endpoints[0][1][alphaChannel] = 255
		}
	}
}

// A line is BC7's approximation of a palette.
type line struct {
	endpoints bcn.EndpointPair
	// indices has the BC7 index for each selector.
	indices      [4]uint8
	squaredError float32
}

func (l *line) setColors(out *bcn.BC7Block, selectors uint32) {
	out.Endpoints[0] = l.endpoints
	out.Indices = l.texelIndices(selectors)
}

// setAlphas makes one of the line's channels the block's alpha.
func (l *line) setAlphas(out *bcn.BC7Block, channel int, selectors uint32) {
	out.Endpoints[0][0][alphaChannel] = l.endpoints[0][channel]
	out.Endpoints[0][1][alphaChannel] = l.endpoints[1][channel]
	out.AlphaIndices = l.texelIndices(selectors)
}

func (l *line) texelIndices(selectors uint32) (indices [16]uint8) {
	for i := range indices {
		indices[i] = l.indices[selectors>>(2*i)&3]
	}
	return indices
}

// fitLine approximates the colours that a block uses. A palette is spaced nearly as BC7's weights are, unless it was clamped.
func fitLine(colors *palette, selectors uint32) line {
	const goodEnough = 16 * 3 // an error of one in each channel of each texel
	counts := countSelectors(selectors)
	even := fitEndpoints(colors, &counts, [4]uint8{0, 1, 2, 3})
	if even.squaredError <= goodEnough {
		return even
	}
	indices := nearestIndices(colors, &counts)
	if indices == even.indices {
		return even
	}
	if nearest := fitEndpoints(colors, &counts, indices); nearest.squaredError < even.squaredError {
		return nearest
	}
	return even
}

func countSelectors(selectors uint32) (counts [4]float32) {
	for selector := range uint32(4) {
		differences := selectors ^ selector*lowBits
		counts[selector] = float32(16 - bits.OnesCount32((differences|differences>>1)&lowBits))
	}
	return counts
}

// nearestIndices spreads the indices from the darkest colour that is used to the lightest.
func nearestIndices(colors *palette, counts *[4]float32) (indices [4]uint8) {
	var brightness [4]int
	darkest, lightest := 3*255, 0
	for i, color := range colors {
		brightness[i] = int(color[0]) + int(color[1]) + int(color[2])
		if counts[i] > 0 {
			darkest = min(darkest, brightness[i])
			lightest = max(lightest, brightness[i])
		}
	}
	span := max(lightest-darkest, 1)
	for i, own := range brightness {
		indices[i] = uint8(min(max((3*(own-darkest)+span/2)/span, 0), 3))
	}
	return indices
}

var bc7Weights = [4]float32{0, 21.0 / 64, 43.0 / 64, 1}

// fitEndpoints finds the endpoints for given indices, by linear regression of each channel on the weights.
func fitEndpoints(colors *palette, counts *[4]float32, indices [4]uint8) line {
	var weights [4]float32
	var meanWeight, variance float32
	for i, index := range indices {
		weights[i] = bc7Weights[index]
		meanWeight += counts[i] * weights[i] / 16
	}
	for i, weight := range weights {
		variance += counts[i] * (weight - meanWeight) * (weight - meanWeight)
	}
	fit := line{indices: indices}
	for c := range 3 {
		var mean, covariance float32
		for i, weight := range weights {
			sum := counts[i] * float32(colors[i][c])
			mean += sum / 16
			covariance += sum * (weight - meanWeight)
		}
		var slope float32
		if variance > 0 {
			slope = covariance / variance
		}
		first := roundToByte(mean - slope*meanWeight)
		second := roundToByte(mean + slope*(1-meanWeight))
		fit.endpoints[0][c], fit.endpoints[1][c] = first, second
		for i, weight := range weights {
			miss := float32(first) + weight*(float32(second)-float32(first)) - float32(colors[i][c])
			fit.squaredError += counts[i] * miss * miss
		}
	}
	return fit
}

func roundToByte(value float32) uint8 { return uint8(min(max(int(value+0.5), 0), 255)) }
