package bcn

// A bc6hMode says where a block's endpoints are, and how they are encoded.
type bc6hMode struct {
	// subsets is zero for a reserved mode.
	subsets      int
	endpointBits uint8
	// deltaBits, unless zero, are the widths by channel of the later endpoints, which are then offsets from the first.
	deltaBits [3]uint8
	layout    []bitRun
}

// A bitRun is bits of the block that go to one channel of one endpoint, from its bit first to its bit last. A few run downwards.
type bitRun struct{ field, first, last uint8 }

// The fields: the red, green and blue of four endpoints.
const (
	r0, g0, b0 = 3 * iota, 3*iota + 1, 3*iota + 2
	r1, g1, b1
	r2, g2, b2
	r3, g3, b3
)

var bc6hModes = [32]bc6hMode{
	0: {subsets: 2, endpointBits: 10, deltaBits: [3]uint8{5, 5, 5}, layout: []bitRun{
		{g2, 4, 4}, {b2, 4, 4}, {b3, 4, 4}, {r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 4}, {g3, 4, 4}, {g2, 0, 3}, {g1, 0, 4}, {b3, 0, 0},
		{g3, 0, 3}, {b1, 0, 4}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 4}, {b3, 2, 2}, {r3, 0, 4}, {b3, 3, 3},
	}},
	1: {subsets: 2, endpointBits: 7, deltaBits: [3]uint8{6, 6, 6}, layout: []bitRun{
		{g2, 5, 5}, {g3, 4, 4}, {g3, 5, 5}, {r0, 0, 6}, {b3, 0, 0}, {b3, 1, 1}, {b2, 4, 4}, {g0, 0, 6}, {b2, 5, 5}, {b3, 2, 2}, {g2, 4, 4},
		{b0, 0, 6}, {b3, 3, 3}, {b3, 5, 5}, {b3, 4, 4}, {r1, 0, 5}, {g2, 0, 3}, {g1, 0, 5}, {g3, 0, 3}, {b1, 0, 5}, {b2, 0, 3}, {r2, 0, 5},
		{r3, 0, 5},
	}},
	2: {subsets: 2, endpointBits: 11, deltaBits: [3]uint8{5, 4, 4}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 4}, {r0, 10, 10}, {g2, 0, 3}, {g1, 0, 3}, {g0, 10, 10}, {b3, 0, 0}, {g3, 0, 3}, {b1, 0, 3},
		{b0, 10, 10}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 4}, {b3, 2, 2}, {r3, 0, 4}, {b3, 3, 3},
	}},
	6: {subsets: 2, endpointBits: 11, deltaBits: [3]uint8{4, 5, 4}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 3}, {r0, 10, 10}, {g3, 4, 4}, {g2, 0, 3}, {g1, 0, 4}, {g0, 10, 10}, {g3, 0, 3}, {b1, 0, 3},
		{b0, 10, 10}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 3}, {b3, 0, 0}, {b3, 2, 2}, {r3, 0, 3}, {g2, 4, 4}, {b3, 3, 3},
	}},
	10: {subsets: 2, endpointBits: 11, deltaBits: [3]uint8{4, 4, 5}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 3}, {r0, 10, 10}, {b2, 4, 4}, {g2, 0, 3}, {g1, 0, 3}, {g0, 10, 10}, {b3, 0, 0}, {g3, 0, 3},
		{b1, 0, 4}, {b0, 10, 10}, {b2, 0, 3}, {r2, 0, 3}, {b3, 1, 1}, {b3, 2, 2}, {r3, 0, 3}, {b3, 4, 4}, {b3, 3, 3},
	}},
	14: {subsets: 2, endpointBits: 9, deltaBits: [3]uint8{5, 5, 5}, layout: []bitRun{
		{r0, 0, 8}, {b2, 4, 4}, {g0, 0, 8}, {g2, 4, 4}, {b0, 0, 8}, {b3, 4, 4}, {r1, 0, 4}, {g3, 4, 4}, {g2, 0, 3}, {g1, 0, 4}, {b3, 0, 0},
		{g3, 0, 3}, {b1, 0, 4}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 4}, {b3, 2, 2}, {r3, 0, 4}, {b3, 3, 3},
	}},
	18: {subsets: 2, endpointBits: 8, deltaBits: [3]uint8{6, 5, 5}, layout: []bitRun{
		{r0, 0, 7}, {g3, 4, 4}, {b2, 4, 4}, {g0, 0, 7}, {b3, 2, 2}, {g2, 4, 4}, {b0, 0, 7}, {b3, 3, 3}, {b3, 4, 4}, {r1, 0, 5}, {g2, 0, 3},
		{g1, 0, 4}, {b3, 0, 0}, {g3, 0, 3}, {b1, 0, 4}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 5}, {r3, 0, 5},
	}},
	22: {subsets: 2, endpointBits: 8, deltaBits: [3]uint8{5, 6, 5}, layout: []bitRun{
		{r0, 0, 7}, {b3, 0, 0}, {b2, 4, 4}, {g0, 0, 7}, {g2, 5, 5}, {g2, 4, 4}, {b0, 0, 7}, {g3, 5, 5}, {b3, 4, 4}, {r1, 0, 4}, {g3, 4, 4},
		{g2, 0, 3}, {g1, 0, 5}, {g3, 0, 3}, {b1, 0, 4}, {b3, 1, 1}, {b2, 0, 3}, {r2, 0, 4}, {b3, 2, 2}, {r3, 0, 4}, {b3, 3, 3},
	}},
	26: {subsets: 2, endpointBits: 8, deltaBits: [3]uint8{5, 5, 6}, layout: []bitRun{
		{r0, 0, 7}, {b3, 1, 1}, {b2, 4, 4}, {g0, 0, 7}, {b2, 5, 5}, {g2, 4, 4}, {b0, 0, 7}, {b3, 5, 5}, {b3, 4, 4}, {r1, 0, 4}, {g3, 4, 4},
		{g2, 0, 3}, {g1, 0, 4}, {b3, 0, 0}, {g3, 0, 3}, {b1, 0, 5}, {b2, 0, 3}, {r2, 0, 4}, {b3, 2, 2}, {r3, 0, 4}, {b3, 3, 3},
	}},
	30: {subsets: 2, endpointBits: 6, layout: []bitRun{
		{r0, 0, 5}, {g3, 4, 4}, {b3, 0, 0}, {b3, 1, 1}, {b2, 4, 4}, {g0, 0, 5}, {g2, 5, 5}, {b2, 5, 5}, {b3, 2, 2}, {g2, 4, 4}, {b0, 0, 5},
		{g3, 5, 5}, {b3, 3, 3}, {b3, 5, 5}, {b3, 4, 4}, {r1, 0, 5}, {g2, 0, 3}, {g1, 0, 5}, {g3, 0, 3}, {b1, 0, 5}, {b2, 0, 3}, {r2, 0, 5},
		{r3, 0, 5},
	}},
	3: {subsets: 1, endpointBits: 10, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 9}, {g1, 0, 9}, {b1, 0, 9},
	}},
	7: {subsets: 1, endpointBits: 11, deltaBits: [3]uint8{9, 9, 9}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 8}, {r0, 10, 10}, {g1, 0, 8}, {g0, 10, 10}, {b1, 0, 8}, {b0, 10, 10},
	}},
	11: {subsets: 1, endpointBits: 12, deltaBits: [3]uint8{8, 8, 8}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 7}, {r0, 11, 10}, {g1, 0, 7}, {g0, 11, 10}, {b1, 0, 7}, {b0, 11, 10},
	}},
	15: {subsets: 1, endpointBits: 16, deltaBits: [3]uint8{4, 4, 4}, layout: []bitRun{
		{r0, 0, 9}, {g0, 0, 9}, {b0, 0, 9}, {r1, 0, 3}, {r0, 15, 10}, {g1, 0, 3}, {g0, 15, 10}, {b1, 0, 3}, {b0, 15, 10},
	}},
}
