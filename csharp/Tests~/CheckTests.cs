using System;

namespace ContactLens.Tests
{
    static class CheckTests
    {
        // A runtime that counted only whole blocks of its heap would let every test of allocation pass.
        public static void OneSmallAllocationIsNoticed()
        {
            object kept = null;
            Check.Throws<Exception>(() => Check.NoAllocation(() => kept = new object(), 1));
            Check.True(kept != null, "the action ran");
        }
    }
}
