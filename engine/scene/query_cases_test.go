package scene_test

import "testing"

// These draw nothing, so they share one studio, which takes longer to open than most of them to run.
func TestQueries(t *testing.T) {
	s := newStudio(t)
	for name, test := range map[string]func(*testing.T, *studio){
		"sweeps meet faces edges and corners":             sweepsMeetFacesEdgesAndCorners,
		"no ray slips between triangles":                  noRaySlipsBetweenTriangles,
		"queries follow poses":                            queriesFollowPoses,
		"queries follow reloads and keep layers":          queriesFollowReloadsAndKeepLayers,
		"senseless queries and nodes find nothing":        senselessQueriesAndNodesFindNothing,
		"steady queries allocate nothing":                 steadyQueriesAllocateNothing,
		"pixels and rays agree at any scale":              pixelsAndRaysAgreeAtAnyScale,
		"walking over seams along walls and into corners": walkingOverSeamsAlongWallsAndIntoCorners,
		"ramps are climbed and stood on":                  rampsAreClimbedAndStoodOn,
		"steep slopes are walls":                          steepSlopesAreWalls,
		"low steps are climbed and high ones are not":     lowStepsAreClimbedAndHighOnesAreNot,
		"slide pushes out and jumps":                      slidePushesOutAndJumps,
		"roaming over rubble":                             roamingOverRubble,
		"roaming over a corpus model":                     roamingOverACorpusModel,
		"following is the same at any frame rate":         followingIsTheSameAtAnyFrameRate,
		"following stays in front of walls":               followingStaysInFrontOfWalls,
		"crossing hills":                                  crossingHills,
		"following feet on the floor":                     followingFeetOnTheFloor,
	} {
		t.Run(name, func(t *testing.T) {
			s.T = t
			s.Root().Remove()
			test(t, s)
		})
	}
}
