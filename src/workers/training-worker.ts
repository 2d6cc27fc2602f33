import { workerData } from 'node:worker_threads';
import type { ModelShape } from '../model/model';
import { Backend } from '../model/numeric/backend';
import { Learner, type Lesson, type TrainingState } from '../model/training/learner';
import type { Recipe } from '../model/training/recipe';
import { received, type SentSentence } from './sent-sentence';
import { serve } from './thread';

export interface LearnerSetup {
  readonly kernels: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly shape: ModelShape;
  readonly recipe: Recipe;
  readonly state: TrainingState;
  readonly index: number;
}

const { kernels, memory, shape, recipe, state, index } = workerData as LearnerSetup;
const learner = new Learner(new Backend(kernels, memory), shape, recipe, state, index);

const service = {
  study: ({ sentences, seed }: { sentences: SentSentence[]; seed: number }): Lesson =>
    learner.study(sentences.map(received), seed),
  update: ({ lessons, step, rate }: { lessons: Lesson[]; step: number; rate: number }): void =>
    learner.update(lessons, step, rate),
};

export type TrainingService = typeof service;

serve(service);
