package compute_test

import (
	"math"

	"github.com/scoria/scoria/compute"
)

// A level is a float64 picture for the reference, which shares no code or method with the shader:
// it measures how much of each source texel lies under a smaller one.
type level struct {
	width, height int
	at            func(x, y int) [4]float64 // linear, with straight alpha
}

type share struct {
	index  int
	amount float64
}

// cover returns the texels of a row of n that texel i of a row of m lies over.
func cover(i, m, n int) (shares []share) {
	from, to := i*n, (i+1)*n // in units of 1/m of a texel
	for j := from / m; j*m < to; j++ {
		shares = append(shares, share{j, float64(min(to, (j+1)*m)-max(from, j*m)) / float64(n)})
	}
	return shares
}

func (above level) reduce(reduction compute.Reduction) level {
	width, height := max(above.width/2, 1), max(above.height/2, 1)
	texels, columns := make([][4]float64, width*height), make([][]share, width)
	for x := range columns {
		columns[x] = cover(x, width, above.width)
	}
	for y := range height {
		rows := cover(y, height, above.height)
		for x := range width {
			texels[y*width+x] = above.combine(columns[x], rows, reduction)
		}
	}
	return level{width, height, func(x, y int) [4]float64 { return texels[y*width+x] }}
}

func (above level) combine(columns, rows []share, reduction compute.Reduction) [4]float64 {
	var plain, weighted [4]float64
	inf := math.Inf(1)
	least, greatest := [4]float64{inf, inf, inf, inf}, [4]float64{-inf, -inf, -inf, -inf}
	for _, row := range rows {
		for _, column := range columns {
			texel, area := above.at(column.index, row.index), row.amount*column.amount
			for c, v := range texel {
				plain[c] += area * v
				weighted[c] += area * v * texel[3]
				if reduction >= compute.Min {
					least[c], greatest[c] = min(least[c], v), max(greatest[c], v)
				}
			}
		}
	}
	switch alpha := plain[3]; {
	case reduction == compute.Min:
		return least
	case reduction == compute.Max:
		return greatest
	case reduction == compute.Average && alpha > 0:
		return [4]float64{weighted[0] / alpha, weighted[1] / alpha, weighted[2] / alpha, alpha}
	}
	return plain
}
