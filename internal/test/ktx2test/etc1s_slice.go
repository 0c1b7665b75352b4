package ktx2test

import "slices"

const deltaPredictor = 3

// choosePredictors returns each block's predictor, and those of each group of 2x2 blocks as a byte.
func choosePredictors(blocks []etc1sBlock, across int) (predictors, groups []int) {
	groupsAcross := (across + 1) / 2
	groups = make([]int, groupsAcross*((len(blocks)/across+1)/2))
	for i, block := range blocks {
		x, y := i%across, i/across
		predictor := deltaPredictor
		switch {
		case x > 0 && y > 0 && blocks[i-across-1].endpoint == block.endpoint:
			predictor = 2
		case y > 0 && blocks[i-across].endpoint == block.endpoint:
			predictor = 1
		case x > 0 && blocks[i-1].endpoint == block.endpoint:
			predictor = 0
		}
		predictors = append(predictors, predictor)
		groups[y/2*groupsAcross+x/2] |= predictor << (y%2*4 + x%2*2)
	}
	return predictors, groups
}

// leadingRun counts the elements at the start that are equal to a value.
func leadingRun(elements []int, value int) int {
	if other := slices.IndexFunc(elements, func(e int) bool { return e != value }); other >= 0 {
		return other
	}
	return len(elements)
}

func (e *etc1sEncoder) codeSlice(blocks []etc1sBlock, across int) (s stream) {
	predictors, groups := choosePredictors(blocks, across)
	groupCodes := e.codeGroups(groups)
	selectorCodes := e.codeSelectorIndices(blocks)
	lastEndpoint := 0
	for i, block := range blocks {
		if i%across%2 == 0 && i/across%2 == 0 {
			s = append(s, groupCodes[0]...)
			groupCodes = groupCodes[1:]
		}
		if predictors[i] == deltaPredictor {
			s.symbol(e.deltaTable, (block.endpoint-lastEndpoint+len(e.endpoints))%len(e.endpoints))
		}
		lastEndpoint = block.endpoint
		s = append(s, selectorCodes[i]...)
	}
	return s
}

// codeGroups returns what is written at each group, which is nothing within a run.
func (e *etc1sEncoder) codeGroups(groups []int) []stream {
	codes := make([]stream, len(groups))
	last := 0
	for i := 0; i < len(groups); {
		if run := leadingRun(groups[i:], last); run >= 3 {
			codes[i].symbol(e.predictorTable, 256)
			codes[i].variable(run-3, 4)
			i += run
			continue
		}
		last = groups[i]
		codes[i].symbol(e.predictorTable, last)
		i++
	}
	return codes
}

// codeSelectorIndices returns what is written at each block, which is nothing within a run.
func (e *etc1sEncoder) codeSelectorIndices(blocks []etc1sBlock) []stream {
	var indices []int
	for _, block := range blocks {
		indices = append(indices, block.selector)
	}
	codes := make([]stream, len(blocks))
	history := make([]int, e.historySize)
	added := 0
	for i := 0; i < len(indices); {
		place := slices.Index(history, indices[i])
		run := 1
		switch {
		case place == 0 && leadingRun(indices[i:], indices[i]) >= 3:
			run = leadingRun(indices[i:], indices[i])
			codes[i].symbol(e.selectorTable, len(e.selectors)+len(history))
			codes[i].symbol(e.runTable, min(run-3, 63))
			if run-3 >= 63 {
				codes[i].variable(run-3, 7)
			}
		case place >= 0:
			codes[i].symbol(e.selectorTable, len(e.selectors)+place)
			history[place], history[place/2] = history[place/2], history[place]
		default:
			codes[i].symbol(e.selectorTable, indices[i])
			if half := len(history) / 2; half > 0 {
				history[half+added%half] = indices[i]
				added++
			}
		}
		i += run
	}
	return codes
}
