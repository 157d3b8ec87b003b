using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>The swept solver's tolerances and bounds. physics/tolerances.go gives the reason for each, and the two must agree.</summary>
    static class Tolerances
    {
        public const long MaxDepth = 2048 * GridStep / 1000; // the deepest that a body ever lies in a collider: 0.002
        public const long Skin = GridStep / 2;               // the depth at which a collider stops the body
        public const long Epsilon = GridStep >> 10;          // the margin of comparisons that rounding must not decide
        public const long MinCore = GridStep / 4;            // the core of the smallest body
        public const long ThinCore = 6 * GridStep;           // a body with less core has each leg checked
        public const long MinBend = 3 * GridStep;            // a nearer bend is no point of the path
        public const long LookAhead = 3 * GridStep;          // how far the landing looks for a surface
        public const long MinFacing = Whole >> 40;           // the least that a surface must oppose a cast

        public const long AxisError = Whole / 1448;          // the most that rounding turns a box's axis
        public const long LedgeSlack = 3 * GridStep / 2;     // what rounded centres add to a ledge
        public const long MaxLedge = 37 * GridStep;          // the highest ledge: 0.036
        public const long SeamSlack = 4 * GridStep;          // how far apart two tiles may be and still meet
        public const long MinStepper = 16 * GridStep;        // the least radius of a body that steps over seams
        public const int SeamTries = 8;                      // in how many parts a step over a seam grows

        public const int MaxCasts = 64;                      // for one path
        public const int MaxNearby = 4096;                   // colliders within reach of the move
        public const int MaxBurying = 48;                    // colliders that the search for a free place takes into account
    }
}
