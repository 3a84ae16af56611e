const float TURN = 6.2831853; // In radians.
