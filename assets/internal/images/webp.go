package images

import "image"

// correctWebP turns a lossy WebP into RGB. Its decoder returns an image.YCbCr, whose colours
// assume JPEG's full range, but WebP's luma runs from 16 to 235: it would look washed out.
func correctWebP(decoded image.Image) image.Image {
	switch m := decoded.(type) {
	case *image.YCbCr:
		return webpToRGB(m)
	case *image.NYCbCrA:
		out := webpToRGB(&m.YCbCr)
		convertRows(out, m.A, m.AStride, func(to, from []byte) {
			for x := range len(to) / 4 {
				to[4*x+3] = from[x]
			}
		})
		return out
	}
	return decoded
}

// webpToRGB applies BT.601 in fixed point, and upsamples the 4:2:0 chroma bilinearly, as browsers do.
func webpToRGB(m *image.YCbCr) *image.NRGBA {
	out := image.NewNRGBA(m.Rect)
	width, height := m.Rect.Dx(), m.Rect.Dy()
	// second returns the second nearest chroma sample to pixel i of n.
	second := func(i, n int) int { return min(max(i/2+i%2*2-1, 0), (n-1)/2) }
	level := func(v int) byte { return byte(min(max((v+1<<19)>>20, 0), 255)) }
	for y := range height {
		near, far := y/2*m.CStride, second(y, height)*m.CStride
		for x := range width {
			a, b := x/2, second(x, width)
			cb := 9*int(m.Cb[near+a]) + 3*(int(m.Cb[near+b])+int(m.Cb[far+a])) + int(m.Cb[far+b]) - 16*128
			cr := 9*int(m.Cr[near+a]) + 3*(int(m.Cr[near+b])+int(m.Cr[far+a])) + int(m.Cr[far+b]) - 16*128
			luma := 16 * 76309 * (int(m.Y[y*m.YStride+x]) - 16)
			*(*[4]byte)(out.Pix[y*out.Stride+4*x:]) = [4]byte{
				level(luma + 104597*cr), level(luma - 25675*cb - 53279*cr), level(luma + 132201*cb), 255,
			}
		}
	}
	return out
}
