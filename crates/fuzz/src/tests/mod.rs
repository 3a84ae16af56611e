mod arithmetic;
mod programs;
