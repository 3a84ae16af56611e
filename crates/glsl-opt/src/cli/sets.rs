//! `-Oz` on several inputs, which are written to compress well together.

use std::num::NonZeroUsize;

use super::host::Host;
use super::inputs::Input;
use super::threads::{for_each_in_order, isolated};
use crate::job::Job;
use crate::together::{RUN_BYTES, improve, verified_if_asked};
use crate::{Error, Options, Output};

pub(super) struct Set<'a> {
    pub options: &'a Options,
    pub host: &'a dyn Host,
    pub threads: Option<NonZeroUsize>,
}

/// An input that has been read.
struct Member<'a> {
    input: &'a Input<'a>,
    name: String,
    source: String,
}

impl Set<'_> {
    /// As [`for_each_in_order`], where `work` gets each input's output. Only one run of sources is held at a time.
    pub fn optimize<R: Send>(
        &self,
        inputs: &[Input],
        work: impl Fn(&Input, &Job, Output) -> Result<R, Error> + Sync,
        mut finish: impl FnMut(&Input, Result<R, Error>) + Send,
    ) {
        let mut inputs = inputs.iter().peekable();
        while inputs.peek().is_some() {
            let (mut members, mut bytes) = (Vec::new(), 0);
            while let Some(input) = inputs.next_if(|_| bytes < RUN_BYTES) {
                match input.read(self.host) {
                    Ok(source) => {
                        bytes += source.len();
                        members.push(Member { input, name: input.name().into(), source });
                    }
                    Err(error) => finish(input, Err(error)),
                }
            }
            let results: Vec<_> = members.iter().zip(self.unverified(&members)).collect();
            let complete = |(member, result): &(&Member, Result<Output, Error>)| {
                let job = self.job(member);
                isolated(job.name, || work(member.input, &job, verified_if_asked(&job, result.clone()?)?))
            };
            for_each_in_order(&results, self.threads, complete, |(member, _), done| finish(member.input, done));
        }
    }

    fn unverified(&self, members: &[Member]) -> Vec<Result<Output, Error>> {
        let mut results = Vec::new();
        let alone = |member: &Member| isolated(&member.name, || self.job(member).unverified());
        for_each_in_order(members, self.threads, alone, |_, result| results.push(result));
        let jobs: Vec<Job> = members.iter().map(|member| self.job(member)).collect();
        // After a fault of ours in this search, each result is still what its shader gave alone.
        let _ = isolated("", || {
            improve(&jobs, &mut results, "");
            Ok(())
        });
        results
    }

    fn job<'j>(&'j self, member: &'j Member) -> Job<'j> {
        Job { name: &member.name, source: &member.source, options: self.options, files: self.host }
    }
}
